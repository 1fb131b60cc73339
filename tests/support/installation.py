"""Run the real commands, as separate processes, against one installation."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def wait_until(condition, what, seconds=600):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} seconds for {what}.")
        time.sleep(0.1)
    return result


class Installation:
    def __init__(self, home, **settings):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.settings = {
            "DJANGO_SETTINGS_MODULE": "verifact.settings",
            "VERIFACT_HOME": str(home),
            "VERIFACT_OFFLINE": "1",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "OMP_NUM_THREADS": "1",
            "PYTHONPATH": str(ROOT),
            **settings,
        }
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            process.kill()
            process.wait()

    def run(self, *arguments, check=True, **settings):
        done = subprocess.run(**self._call(arguments, settings), capture_output=True, text=True)
        if check and done.returncode:
            raise RuntimeError(f"verifact {arguments[0]} failed:\n{done.stderr}")
        return done

    def json_lines(self, *arguments, **settings):
        lines = self.run(*arguments, "--json", **settings).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def start(self, *arguments, **settings):
        with (self.home / "log").open("a") as log:
            process = subprocess.Popen(**self._call(arguments, settings), stdout=log, stderr=log)
        self._started.append(process)
        return process

    @property
    def log(self):
        return (self.home / "log").read_text()

    def _call(self, arguments, settings):
        return {
            "args": [sys.executable, "-m", "verifact", *map(str, arguments)],
            "env": os.environ | self.settings | settings,
            "cwd": self.home,
        }
