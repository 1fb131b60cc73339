"""The trained weights: one safetensors file, which runs no code when loaded."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from claims.reasoner.exhibits import Record
from claims.reasoner.features import FeatureModel
from claims.reasoner.network import GraphModel
from evidence.stance.heads import Array, Head
from verifact.errors import InvalidInputError

SHIPPED = Path(__file__).parent / "trained"
SHIPPED_NAMES = ("default", "commercial")
REASONERS: dict[str, type[FeatureModel] | type[GraphModel]] = {
    "features": FeatureModel,
    "graph": GraphModel,
}


@dataclass(frozen=True)
class Reasoner:
    """Two models of one kind: for passages read alone, and for when there is a joint reading."""

    alone: FeatureModel | GraphModel
    together: FeatureModel | GraphModel

    def logits(self, record: Record) -> Array:
        return (self.together if record.joint else self.alone).logits(record)


@dataclass(frozen=True)
class Weights:
    passage_head: Head
    joint_head: Head
    reasoners: Mapping[str, Reasoner]
    best_reasoner: str
    trained_on: tuple[str, ...] = ()
    name: str = ""
    digest: str = ""


def save_weights(weights: Weights, path: Path) -> None:
    tensors: dict[str, Array] = {}
    names: dict[str, tuple[str, ...]] = {}
    heads = {"passage": weights.passage_head, "joint": weights.joint_head}
    for role, head in heads.items():
        tensors |= {f"{role}/weight": head.weight, f"{role}/bias": head.bias}
        names[role] = head.names
    for kind, reasoner in weights.reasoners.items():
        for stage, model in vars(reasoner).items():
            tensors |= {f"{kind}.{stage}/{key}": value for key, value in model.parameters.items()}
            names[f"{kind}.{stage}"] = model.names
    about = {
        "names": names,
        "revisions": {role: head.revision for role, head in heads.items()},
        "best_reasoner": weights.best_reasoner,
        "trained_on": weights.trained_on,
    }
    stored = {key: np.ascontiguousarray(value, np.float32) for key, value in tensors.items()}
    save_file(stored, path, metadata={"verifact": json.dumps(about)})


@cache
def load_weights(name: str) -> Weights:
    """`name` is one of SHIPPED_NAMES, or the path of a file that `verifact train` wrote."""
    path = SHIPPED / f"{name}.safetensors" if name in SHIPPED_NAMES else Path(name).expanduser()
    try:
        return _read(path)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InvalidInputError(
            f"The weights {path.name!r} could not be loaded. Choose {' or '.join(SHIPPED_NAMES)}, "
            "or a file that `verifact train` wrote.",
            field="weights",
        ) from error


def _read(path: Path) -> Weights:
    groups: dict[str, dict[str, Array]] = {}
    with safe_open(path, "numpy") as stored:
        about = json.loads(stored.metadata()["verifact"])
        for key in stored.keys():  # noqa: SIM118 (not a dictionary)
            group, _, name = key.partition("/")
            groups.setdefault(group, {})[name] = stored.get_tensor(key).astype(float)
    names = {group: tuple(own) for group, own in about["names"].items()}
    passage, joint = (
        Head(about["revisions"][role], names[role], **groups[role]) for role in ("passage", "joint")
    )
    reasoners = {
        kind: Reasoner(*(model(names[g], groups[g]) for g in (f"{kind}.alone", f"{kind}.together")))
        for kind, model in REASONERS.items()
    }
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    trained_on = tuple(about["trained_on"])
    return Weights(passage, joint, reasoners, about["best_reasoner"], trained_on, path.stem, digest)
