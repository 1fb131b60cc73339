"""Throwaway Postgres and Redis servers on the loopback address, for tests and benchmarks."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis

HOST = "127.0.0.1"
START_SECONDS = 60


class NotInstalledError(Exception):
    pass


def program(name):
    """Looked for in VERIFACT_TEST_SERVICES_BIN, then on the PATH, then where Debian puts it."""
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    folders = [os.environ.get("VERIFACT_TEST_SERVICES_BIN", ""), os.environ["PATH"], *debian]
    if found := shutil.which(name, path=os.pathsep.join(filter(None, folders))):
        return found
    raise NotInstalledError(
        f"{name} is not installed. Put it on the PATH, or set VERIFACT_TEST_SERVICES_BIN."
    )


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


class Server:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="verifact-server-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "log"
        with log.open("a") as stream:
            self.process = self.launch(stdout=stream, stderr=stream, cwd=self.folder)
        deadline = time.monotonic() + START_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self, how=None):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how or self.stop_signal)
            self.process.wait(START_SECONDS)


class Postgres(Server):
    stop_signal = signal.SIGINT

    def url(self, database="postgres"):
        return f"postgres://verifact:{self._password}@{HOST}:{self.port}/{database}"

    def new_database(self, template="template1"):
        """Its name."""
        name = f"desk_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return name

    def crash(self):
        """Without a checkpoint, so that the next start has to recover."""
        self.stop(signal.SIGQUIT)

    def prepare(self):
        self._password = secrets.token_hex(8)
        (self.folder / "password").write_text(self._password)
        self._as_user = {}
        if os.geteuid() == 0:
            # Postgres refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, self.folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        options = "-D data -U verifact -A password --pwfile password -E UTF8 --locale C.UTF-8 -N"
        subprocess.run(
            [program("initdb"), *options.split()],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self._as_user,
        )

    def start(self):
        super().start()
        with psycopg.connect(self.url()) as connection:
            query = "SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"
            if not connection.execute(query).fetchone():
                raise NotInstalledError("This Postgres lacks the pgvector extension.")

    def launch(self, **output):
        options = f"-D data -h {HOST} -p {self.port} -c unix_socket_directories= -c fsync=off"
        return subprocess.Popen([program("postgres"), *options.split()], **output, **self._as_user)

    def answers(self):
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Server):
    def url(self):
        return f"redis://{HOST}:{self.port}/0"

    def client(self):
        return redis.Redis.from_url(self.url(), retry=None)

    def launch(self, **output):
        options = ["--bind", HOST, "--port", str(self.port), "--save", ""]
        return subprocess.Popen([program("redis-server"), *options], **output)

    def answers(self):
        try:
            return self.client().ping()
        except redis.RedisError:
            return False
