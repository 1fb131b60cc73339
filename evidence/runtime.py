"""This process's models, as the settings name them."""

import threading

from django.conf import settings

from verifact.nlp.models import Models
from verifact.nlp.runtime import Runtime

_models: Models | None = None
_creating = threading.Lock()


def get_models() -> Models:
    global _models
    with _creating:
        if _models is None:
            runtime = Runtime(settings.VERIFACT_RUNTIME, settings.VERIFACT_DEVICE)
            _models = Models(settings.VERIFACT_MODELS, runtime)
        return _models
