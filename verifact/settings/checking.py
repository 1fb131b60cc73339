"""Models, and who may check how often."""

from verifact.nlp.models import DEFAULT_NAMES
from verifact.nlp.runtime import RUNTIMES
from verifact.settings import env

VERIFACT_MODELS = {name: env.text(name, default) for name, default in DEFAULT_NAMES.items()}
VERIFACT_WEIGHTS = env.text("VERIFACT_WEIGHTS", "default")
VERIFACT_RUNTIME = env.choice("VERIFACT_RUNTIME", "onnx", RUNTIMES)
VERIFACT_DEVICE = env.text("VERIFACT_DEVICE", "cpu")
VERIFACT_OFFLINE = env.flag("VERIFACT_OFFLINE")

VERIFACT_ANONYMOUS_PER_MINUTE = env.integer("VERIFACT_ANONYMOUS_PER_MINUTE", 5, minimum=1)
VERIFACT_ANONYMOUS_PER_HOUR = env.integer("VERIFACT_ANONYMOUS_PER_HOUR", 100, minimum=1)

_background = env.integer("VERIFACT_MAX_QUEUED_BATCH", 50_000, minimum=1)
VERIFACT_MAX_QUEUED = {
    "INTERACTIVE": env.integer("VERIFACT_MAX_QUEUED", 500, minimum=1),
    "BATCH": _background,
    "RECHECK": _background,
}

VERIFACT_RDAP = env.flag("VERIFACT_RDAP")
VERIFACT_RDAP_URL = env.url("VERIFACT_RDAP_URL", "https://rdap.org")
