"""Django itself: apps, middleware, templates and security."""

from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from verifact.settings import env

_PACKAGE = Path(__file__).resolve().parent.parent

DEBUG = env.flag("VERIFACT_DEBUG")
VERIFACT_BASE_URL = env.url("VERIFACT_BASE_URL", "http://127.0.0.1:8000")
VERIFACT_TRUSTED_PROXIES = env.integer("VERIFACT_TRUSTED_PROXIES", 0)
ALLOWED_HOSTS = [
    *env.items("VERIFACT_ALLOWED_HOSTS", ["localhost", "127.0.0.1", "[::1]"]),
    urlsplit(VERIFACT_BASE_URL).hostname,
]
CSRF_TRUSTED_ORIGINS = [VERIFACT_BASE_URL]

if VERIFACT_BASE_URL.startswith("https:"):
    # VeriFact does not speak TLS itself, so a proxy stands in front and says what the caller used.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^(live|ready|metrics)$"]
    # Browsers' preload lists ask for a year, so a month commits nobody for good.
    SECURE_HSTS_SECONDS = 30 * 86400
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "verifact",
    "dashboard",
    "claims",
    "claims.answers",
    "claims.api",
    "claims.editorial",
    "claims.investigation",
    "claims.jobs",
    "claims.publishing",
    "evidence",
    "evidence.factchecks",
    "evidence.index",
    "evidence.library",
    "sources",
    "sources.fetching",
    "sources.search",
    "accounts",
    "axes",
    "corsheaders",
    "django_rq",
    "drf_spectacular",
    "rest_framework",
    "accounts.apps.DeskAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "verifact.request_id.RequestIdMiddleware",
    "claims.api.errors.ApiMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "dashboard.problems.ProblemPageMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "verifact.urls"
WSGI_APPLICATION = "verifact.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [_PACKAGE / "templates", _PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "dashboard.public.pages.desk_profile",
            ],
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "desk:queue"
LOGOUT_REDIRECT_URL = "home"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20

LANGUAGE_CODE = "en"
TIME_ZONE = env.parsed(
    "VERIFACT_TIME_ZONE", "UTC", lambda name: ZoneInfo(name).key, "a zone such as Europe/Oslo"
)
