"""The HTTP API."""

from verifact.settings import env

VERIFACT_API_WAIT_SECONDS = env.number("VERIFACT_API_WAIT_SECONDS", 300)

_origins = env.items("VERIFACT_CORS_ORIGINS")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [origin.rstrip("/") for origin in _origins if origin != "*"]
CORS_EXPOSE_HEADERS = ["Location", "Retry-After"]
CORS_URLS_REGEX = r"^/api/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
}
