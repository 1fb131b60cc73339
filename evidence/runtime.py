"""This process's models, as the settings name them."""

import threading

from django.conf import settings

from verifact.nlp.models import Models

_models: Models | None = None
_creating = threading.Lock()


def get_models() -> Models:
    global _models
    with _creating:
        if _models is None:
            _models = Models(settings.VERIFACT_MODELS, device=settings.VERIFACT_DEVICE)
        return _models
