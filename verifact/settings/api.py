"""The HTTP API."""

from corsheaders.defaults import default_headers

from verifact.settings import env

VERIFACT_API_WAIT_SECONDS = env.number("VERIFACT_API_WAIT_SECONDS", 300)

_origins = env.items("VERIFACT_CORS_ORIGINS")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [origin.rstrip("/") for origin in _origins if origin != "*"]
CORS_ALLOW_HEADERS = [*default_headers, "idempotency-key", "x-request-id"]
CORS_EXPOSE_HEADERS = ["Idempotent-Replayed", "Location", "Retry-After", "X-Request-Id"]
CORS_URLS_REGEX = r"^/api/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "claims.api.parsing.JsonOnly",
    "DEFAULT_PARSER_CLASSES": ["claims.api.parsing.BoundedJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "claims.api.schema.ApiSchema",
    "EXCEPTION_HANDLER": "claims.api.errors.reply_to_exception",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "VeriFact API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Send a key as `Authorization: Bearer KEY`, and bodies as JSON. Replies may gain fields, "
        "and lists of values may gain values: ignore what you do not know."
    ),
    "OAS_VERSION": "3.1.0",
    "APPEND_COMPONENTS": {"securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["claims.api.schema.add_webhooks"],
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
}
