"""What runs the models: ONNX Runtime where it can, and torch otherwise."""

import logging
import os
from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from verifact.nlp.loading import LazyModel, Loaded

logger = logging.getLogger(__name__)

RUNTIMES = ("onnx", "torch")


def usable_cores() -> int:
    """A container sees all of the machine's cores, however few it is allowed to use."""
    from joblib import cpu_count

    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() and int(asked) else int(cpu_count())


@dataclass(frozen=True)
class Runtime:
    name: str = "onnx"
    device: str = "cpu"
    """A torch device, or "auto" for a GPU where there is one."""

    @cached_property
    def chosen_device(self) -> str:
        if self.device != "auto":
            return self.device
        import torch

        return str(torch.accelerator.current_accelerator(check_available=True) or "cpu")

    @property
    def is_tuned(self) -> bool:
        return self.name == "onnx" and self.chosen_device == "cpu"


class TunableModel(LazyModel[Loaded]):
    def __init__(self, name: str, *, setting: str, runtime: Runtime) -> None:
        super().__init__(name, setting=setting)
        self.runtime = runtime
        self._fell_back = False

    @abstractmethod
    def _load_tuned(self, folder: Path, threads: int) -> Loaded: ...

    @abstractmethod
    def _load_with_torch(self, folder: Path, device: str) -> Loaded: ...

    @property
    def is_tuned(self) -> bool:
        return self.runtime.is_tuned and not self._fell_back

    @property
    def output_key(self) -> str:
        """Output that was remembered under this key is still right."""
        return self.revision

    def describe(self) -> dict[str, str]:
        return {**super().describe(), "runtime": "onnx" if self.is_tuned else "torch"}

    def _load(self, folder: Path) -> Loaded:
        if self.is_tuned:
            try:
                return self._load_tuned(folder, usable_cores())
            # ONNX Runtime and the tokenizers raise plain Exceptions, and torch may still manage.
            except Exception as error:
                logger.warning("%s runs on torch, which is slower: %s", self.name, error)
                self._fell_back = True
        import torch

        from verifact.nlp.with_torch import quieten

        quieten()
        torch.set_num_threads(min(torch.get_num_threads(), usable_cores()))
        return self._load_with_torch(folder, self.runtime.chosen_device)
