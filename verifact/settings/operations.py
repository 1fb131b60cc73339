"""Logs, metrics and retention."""

from verifact.settings import env

VERIFACT_METRICS_TOKEN = env.text("VERIFACT_METRICS_TOKEN")
VERIFACT_RETAIN_UNCITED_DAYS = env.integer("VERIFACT_RETAIN_UNCITED_DAYS", 90)

_level = env.choice("VERIFACT_LOG_LEVEL", "warning", ["debug", "info", "warning", "error"])

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "verifact.logs.TextFormatter"},
        "json": {"()": "verifact.logs.JsonFormatter"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": env.choice("VERIFACT_LOG_FORMAT", "text", ["text", "json"]),
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        name: {"level": _level.upper()}
        for name in ("accounts", "claims", "dashboard", "evidence", "sources", "verifact")
    },
}
