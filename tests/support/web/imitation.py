"""Sites and search providers on loopback addresses."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest import mock
from urllib.parse import quote, unquote

from tests.support.web import engines
from tests.support.web.pages import Page
from tests.support.web.server import Answer, Host

HOSTS = "127.0.0.0/24"
PROVIDERS = ("tavily", "brave", "searxng", "duckduckgo", "wikipedia")


class ImitationWeb:
    """Host N is 127.0.0.N, and counts as a publisher of its own. Providers live on host 1."""

    def __init__(self, settings=None):
        """`settings` is pytest-django's fixture, where there is one: overrides must nest."""
        self._settings = settings
        self.pages = []
        self.requests = []
        self._hosts = {}
        self._routes = {}
        self._patches = ExitStack()
        self.tavily = engines.Tavily(self.pages)
        self.brave = engines.Brave(self.pages)
        self.searxng = engines.Searxng(self.pages)
        self.duckduckgo = engines.DuckDuckGo(self.pages)
        self.wikipedia = engines.Wikipedia([])
        for engine in (self.tavily, self.brave, self.searxng, self.wikipedia):
            self.route(*engine.route, engine)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._patches.close()
        with ThreadPoolExecutor(len(self._hosts)) as pool:
            list(pool.map(Host.stop, self._hosts.values()))

    def url(self, path="", *, host=1):
        if host not in self._hosts:
            self._hosts[host] = Host(host, self._respond)
        return self._hosts[host].url + path

    def route(self, method, path, answer, *, host=1):
        """Serve an Answer, or a function from Request to Answer. A closing * matches any rest."""
        url = self.url(path.removesuffix("*"), host=host)
        handler = answer if callable(answer) else lambda request: answer
        self._routes[self._hosts[host], method, unquote(path)] = handler
        return url

    def add_page(self, path, text="", *, host=2, **details):
        """`details` are Page's fields. Give `body` to serve something other than an article."""
        page = Page(text=text, **details)
        if "body" not in details:
            page.write(text)
        page.url = self.route("GET", path, page, host=host)
        self.pages.append(page)
        return page

    def add_wikipedia_page(self, title, text, **details):
        path = f"/wikipedia/wiki/{quote(title.replace(' ', '_'), safe='/:(),')}"
        self.add_page(path, text, host=1, title=title, **details)
        self.wikipedia.pages.append(self.pages.pop())
        return self.wikipedia.pages[-1]

    def set_robots(self, text="", *, host=2, **details):
        self.route("GET", "/robots.txt", Answer(body=text, **details), host=host)

    def requests_for(self, url):
        return [request for request in self.requests if request.url == url]

    def use(self, *providers, **settings):
        """Point this process at the imitation until it closes. Without providers, pages only."""
        from django.test import override_settings

        from sources.fetching.hosts import forget_sites

        forget_sites()
        chosen = {
            **self._addresses(),
            "VERIFACT_OFFLINE": False,
            "VERIFACT_SEARCH": list(providers),
            "VERIFACT_FETCH_ALLOW": [HOSTS],
            "VERIFACT_SEARCHES_PER_MINUTE": dict.fromkeys(PROVIDERS, 60_000),
        }
        if self._settings is None:
            self._patches.enter_context(override_settings(**chosen | settings))
        else:
            for name, value in (chosen | settings).items():
                setattr(self._settings, name, value)
        if "duckduckgo" in providers:
            self._patches.enter_context(mock.patch("ddgs.DDGS", self.duckduckgo.client))

    def environment(self, *providers):
        """The variables that point another process at the imitation. SearXNG by default."""
        if "duckduckgo" in providers:
            raise ValueError("DuckDuckGo can be imitated only within this process.")
        return {
            **self._addresses(),
            **{f"VERIFACT_{name.upper()}_PER_MINUTE": "60000" for name in PROVIDERS},
            "VERIFACT_OFFLINE": "0",
            "VERIFACT_SEARCH": ",".join(providers or ["searxng"]),
            "VERIFACT_FETCH_ALLOW": HOSTS,
        }

    def _addresses(self):
        served = (name for name in PROVIDERS if name != "duckduckgo")
        urls = {f"VERIFACT_{name.upper()}_URL": self.url(f"/{name}") for name in served}
        return urls | {"TAVILY_API_KEY": engines.KEY, "BRAVE_API_KEY": engines.KEY}

    def _respond(self, host, request):
        self.requests.append(request)
        path = request.path
        for pattern in (path, *(f"{path[:end]}*" for end in range(len(path), 0, -1))):
            if handler := self._routes.get((host, request.method, pattern)):
                return handler(request)
        return Answer(404, "Not found")
