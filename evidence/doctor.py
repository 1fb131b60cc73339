"""Checks of the models. Nothing is downloaded."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from evidence.runtime import get_models
from verifact.diagnosis import Diagnosis, Health
from verifact.errors import VeriFactError
from verifact.nlp.loading import LazyModel


def checks(*, live: bool) -> Iterator[Diagnosis]:
    models = get_models()
    for role, model in models.by_role().items():
        is_needed = model in models.everyday()
        yield _diagnose(role, model, is_needed=is_needed, loads=live and is_needed)


def _diagnose(role: str, model: LazyModel[Any], *, is_needed: bool, loads: bool) -> Diagnosis:
    found = partial(Diagnosis, "Models", role.replace("_", " ").replace("nli", "NLI"))
    if model.local_folder() is None:
        command = "verifact models download" + (" --everyday" if is_needed else "")
        return found(
            Health.FAILED if is_needed else Health.OFF,
            f"{model.name} is not on this machine.",
            f"Run `{command}`, or set {model.setting} to a folder that holds it.",
        )
    if not loads:
        return found(Health.OK, f"{model.name} is on this machine.")
    try:
        model.load()
    except VeriFactError as error:
        return found(Health.FAILED, f"{model.name} does not load.", error.message)
    return found(Health.OK, f"{model.name} loads.")
