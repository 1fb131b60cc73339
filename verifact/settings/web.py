"""Search providers and fetching."""

from django.core.exceptions import ImproperlyConfigured

from verifact.net.guard import Exemption
from verifact.settings import env


def _header_text(name: str) -> str:
    def parse(raw: str) -> str:
        if not (raw.isascii() and raw.isprintable()):
            raise ValueError
        return raw

    return env.parsed(name, "", parse, "one line of plain ASCII")


def _exemptions(name: str) -> list[str]:
    def parse(_: str) -> list[str]:
        return [entry for entry in env.items(name) if Exemption.parse(entry)]

    return env.parsed(name, [], parse, "host names, addresses or CIDR ranges, separated by commas")


TAVILY_API_KEY = _header_text("TAVILY_API_KEY")
BRAVE_API_KEY = _header_text("BRAVE_API_KEY")
VERIFACT_CONTACT = _header_text("VERIFACT_CONTACT")

VERIFACT_TAVILY_URL = env.url("VERIFACT_TAVILY_URL", "https://api.tavily.com")
VERIFACT_BRAVE_URL = env.url("VERIFACT_BRAVE_URL", "https://api.search.brave.com")
VERIFACT_SEARXNG_URL = env.url("VERIFACT_SEARXNG_URL")
VERIFACT_WIKIPEDIA_URL = env.url("VERIFACT_WIKIPEDIA_URL", "https://{language}.wikipedia.org")
VERIFACT_BRAVE_MAY_STORE = env.flag("VERIFACT_BRAVE_MAY_STORE")

VERIFACT_SEARCHES_PER_MINUTE = {
    name: env.integer(f"VERIFACT_{name.upper()}_PER_MINUTE", default, minimum=1)
    for name, default in {
        "tavily": 100,
        "brave": 60,
        "searxng": 300,
        "duckduckgo": 40,
        "wikipedia": 200 if VERIFACT_CONTACT else 10,
    }.items()
}


def _providers() -> list[str]:
    needs = {
        "tavily": "TAVILY_API_KEY",
        "brave": "BRAVE_API_KEY",
        "searxng": "VERIFACT_SEARXNG_URL",
    }
    set_up = [name for name, setting in needs.items() if env.text(setting)]
    default = [*set_up, "duckduckgo"] if set_up else ["wikipedia", "duckduckgo"]
    names = [name.lower() for name in env.items("VERIFACT_SEARCH", default)]
    if names in (["none"], ["off"]):
        return []
    for name in names:
        if name not in VERIFACT_SEARCHES_PER_MINUTE:
            raise ImproperlyConfigured(
                "The setting VERIFACT_SEARCH must be none, or a comma-separated list of "
                f"{', '.join(VERIFACT_SEARCHES_PER_MINUTE)}."
            )
        if name in needs and name not in set_up:
            raise ImproperlyConfigured(
                f"The setting VERIFACT_SEARCH names {name}, so {needs[name]} must be set."
            )
    return list(dict.fromkeys(names))


VERIFACT_SEARCH = _providers()
VERIFACT_SEARCH_SECONDS = env.number("VERIFACT_SEARCH_SECONDS", 5, minimum=0.1)
VERIFACT_SEARCH_CACHE_HOURS = env.number("VERIFACT_SEARCH_CACHE_HOURS", 6)

VERIFACT_FETCH_ALLOW = _exemptions("VERIFACT_FETCH_ALLOW")
VERIFACT_PAGE_SECONDS = env.number("VERIFACT_PAGE_SECONDS", 8, minimum=0.1)
VERIFACT_PAGE_CACHE_HOURS = env.number("VERIFACT_PAGE_CACHE_HOURS", 6)
VERIFACT_RENDER_PAGES = env.flag("VERIFACT_RENDER_PAGES", True)
VERIFACT_CHROMIUM = env.text("VERIFACT_CHROMIUM")
