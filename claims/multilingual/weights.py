"""The multilingual heads on disk: one safetensors file, which runs no code when loaded."""

import hashlib
import json
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from evidence.multilingual.reader import Heads
from evidence.stance.heads import Head
from verifact.errors import InvalidInputError

SHIPPED = Path(__file__).parent / "heads.safetensors"


def save_heads(heads: Heads, path: Path) -> None:
    tensors = {
        f"{role}/{name}": np.ascontiguousarray(getattr(head, name), np.float32)
        for role, head in vars(heads).items()
        for name in ("weight", "bias")
    }
    about = {role: [head.revision, head.names] for role, head in vars(heads).items()}
    save_file(tensors, path, metadata={"verifact": json.dumps(about)})


@cache
def load_heads(path: Path) -> tuple[Heads, str]:
    """The heads, and a digest of their file."""
    try:
        with safe_open(path, "numpy") as stored:
            heads = {
                role: Head(
                    revision,
                    tuple(names),
                    stored.get_tensor(f"{role}/weight").astype(float),
                    stored.get_tensor(f"{role}/bias").astype(float),
                )
                for role, (revision, names) in json.loads(stored.metadata()["verifact"]).items()
            }
        return Heads(**heads), hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InvalidInputError(
            f"{path.name} could not be loaded. VERIFACT_MULTILINGUAL_HEADS must name a file that "
            "`verifact train-languages` wrote."
        ) from error
