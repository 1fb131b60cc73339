"""Find a model's files, and load it on first use: once, whichever thread asks."""

import hashlib
import threading
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from verifact.errors import ModelUnavailableError

Loaded = TypeVar("Loaded")

# Pickled weights can run code when loaded, so they are never fetched.
_MODEL_FILES = ["*.json", "model*.safetensors", "*.model", "*.txt", "*.spm"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*"]
_ESSENTIAL_FILES = ["config.json", "tokenizer_config.json", "model.safetensors"]

# One lock for all models: transformers' lazy imports and weight set-up are not thread-safe.
_loading = threading.RLock()


class LazyModel(ABC, Generic[Loaded]):
    """A model named by hub name or folder. Making one is free; it loads when first used."""

    def __init__(self, name: str, *, setting: str) -> None:
        self.name = name
        self.setting = setting
        self._loaded: Loaded | None = None

    @abstractmethod
    def _load(self, folder: Path) -> Loaded: ...

    @property
    def is_loaded(self) -> bool:
        return self._loaded is not None

    @cached_property
    def folder(self) -> Path:
        """Where the files are, after downloading them if need be."""
        return self.local_folder() or self._download()

    @cached_property
    def revision(self) -> str:
        """A digest of the weights, the same for a hub download and for a copy of it."""
        digest = hashlib.sha256()
        for weights in sorted(self.folder.glob("*.safetensors")):
            size = weights.stat().st_size
            with weights.open("rb") as stream:
                # Samples tell fine-tunes apart without reading a gigabyte at each start.
                for offset in range(0, size, max(size // 256, 1)):
                    stream.seek(offset)
                    digest.update(stream.read(4096))
        return digest.hexdigest()[:16]

    def describe(self) -> dict[str, str]:
        """What a verdict records about this model. A folder's location stays private."""
        folder = Path(self.name).expanduser()
        return {"name": folder.name if folder.is_dir() else self.name, "revision": self.revision}

    def load(self) -> Loaded:
        if self._loaded is None:
            with _loading:
                if self._loaded is None:
                    self._loaded = self._load_or_explain()
        return self._loaded

    def local_folder(self) -> Path | None:
        """The model's folder if it is already on this machine."""
        from huggingface_hub import try_to_load_from_cache

        folder = Path(self.name).expanduser()
        if folder.is_dir():
            return folder
        try:
            found = [try_to_load_from_cache(self.name, file) for file in _ESSENTIAL_FILES]
        except ValueError:
            return None
        return Path(str(found[0])).parent if all(isinstance(f, str) for f in found) else None

    def _download(self) -> Path:
        from huggingface_hub import snapshot_download

        try:
            return Path(
                snapshot_download(
                    self.name, allow_patterns=_MODEL_FILES, ignore_patterns=_OTHER_RUNTIMES
                )
            )
        except Exception as error:
            raise self._unavailable("downloaded", error) from error

    def _load_or_explain(self) -> Loaded:
        folder = self.folder
        try:
            return self._load(folder)
        except (OSError, ValueError) as error:
            raise self._unavailable("loaded", error) from error

    def _unavailable(self, action: str, cause: Exception) -> ModelUnavailableError:
        reason = (str(cause).strip().splitlines() or [type(cause).__name__])[0]
        return ModelUnavailableError(
            f"The model {self.name} could not be {action}: {reason} "
            f"To use a copy on disk, set {self.setting} to the folder that holds its "
            "config.json, tokenizer files and model.safetensors."
        )
