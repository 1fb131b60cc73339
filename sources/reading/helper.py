"""The helper process: a JSON line and a document's bytes come in, and a JSON line goes out."""

import json
import math
import os
import signal
import sys
from contextlib import suppress
from typing import Any

from sources.reading.errors import NoArticleError
from sources.reading.html import read_html
from verifact.errors import VeriFactError

MAX_MEMORY_BYTES = 2 * 1024**3


def _read(request: dict[str, Any], data: bytes) -> dict[str, Any]:
    try:
        if request["kind"] == "pdf":
            from sources.reading.pdf import read_pdf

            document = read_pdf(data, url=request["url"])
        else:
            document = read_html(data, url=request["url"], charset=request["charset"])
    except VeriFactError as error:
        return {"error": error.message, "no_article": isinstance(error, NoArticleError)}
    except Exception as error:
        return {"error": f"The text extractor failed on it ({type(error).__name__})."}
    fields = ("text", "title", "author", "published", "media_type")
    return {name: getattr(document, name) for name in fields}


def _end_after(seconds: float) -> None:
    """Ends a stuck helper even if the process that started it has died. Zero disarms."""
    if hasattr(signal, "alarm"):
        signal.alarm(math.ceil(seconds))


def main() -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    # Whatever a library prints must not land among the answers.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    print("{}", file=answers, flush=True)
    while header := sys.stdin.buffer.readline():
        request = json.loads(header)
        _end_after(request["seconds"] + 5)
        answer = _read(request, sys.stdin.buffer.read(request["length"]))
        _end_after(0)
        print(json.dumps(answer, default=str), file=answers, flush=True)


if __name__ == "__main__":
    main()
