"""Convert a checkpoint once, keep the result beside the downloaded models, and open it."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import onnxruntime
from filelock import FileLock
from huggingface_hub import cached_assets_path

from verifact.nlp.text import digest

Item = TypeVar("Item")
Result = TypeVar("Result")

_GRAPH = "model.onnx"


class Session:
    def __init__(self, revision: str, write: Callable[[Path], None], threads: int) -> None:
        """`write` is called with the graph's path, if this revision has not been converted."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # A thread that spins while it waits takes the core from page reading, or another worker.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Every text has its own length, so plans for one would only hold memory.
        options.enable_mem_pattern = False
        self._threads = threads
        self._session = onnxruntime.InferenceSession(
            str(_converted(revision, write) / _GRAPH), options, ["CPUExecutionProvider"]
        )

    def run(self, outputs: Sequence[str], **inputs: Any) -> list[Any]:
        return list(self._session.run(list(outputs), inputs))

    def each(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Whole items side by side keep the cores busier than the parts of one item do."""
        if self._threads == 1 or len(items) <= 1:
            return [work(item) for item in items]
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(work, items))


def _converted(revision: str, write: Callable[[Path], None]) -> Path:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    converter = digest(*(source.read_text(encoding="utf-8") for source in sources))[:8]
    cache = cached_assets_path("verifact", "onnx", revision)
    folder = cache / converter
    if not folder.exists():
        with FileLock(cache / "lock"):
            if not folder.exists():
                for outdated in filter(Path.is_dir, cache.iterdir()):
                    shutil.rmtree(outdated, ignore_errors=True)
                with tempfile.TemporaryDirectory(dir=cache) as scratch:
                    (unfinished := Path(scratch, "graph")).mkdir()
                    write(unfinished / _GRAPH)
                    unfinished.rename(folder)
    return folder
