"""The search providers' APIs, as their documentation describes them."""

import re
from dataclasses import dataclass, field
from html import escape
from urllib.parse import unquote, urlsplit

from tests.support.web.server import Answer

KEY = "imitation-key"


@dataclass
class Engine:
    """Set `answer` to make every call fail, or put answers in `first` to fail the next few."""

    pages: list
    delay: float = 0.0
    answer: Answer | None = None
    first: list[Answer] = field(default_factory=list)
    results: list | None = None
    """Pages to return for every query, instead of those that share words with it."""
    queries: list[str] = field(default_factory=list)

    def __call__(self, request):
        query = self.query_of(request)
        self.queries.append(query)
        if self.first:
            return self.first.pop(0)
        answer = self.answer or self.respond(request, query)
        answer.delay = answer.delay or self.delay
        return answer

    def query_of(self, request):
        return request.params.get("q", "")

    def find(self, query, limit):
        if self.results is not None:
            return self.results[:limit]
        wanted = _words(query)
        scored = [(len(wanted & _words(f"{p.title} {p.text}")), p) for p in self.pages if p.listed]
        return [page for score, page in sorted(scored, key=lambda pair: -pair[0]) if score][:limit]


def _words(text):
    return set(re.findall(r"\w{4,}|\d+", text.lower()))


def _row(page, url, snippet, published=None):
    row = {"title": page.title, url: page.url}
    row[snippet] = page.text[:200] if page.snippet is None else page.snippet
    return row | ({published: f"{page.published}T00:00:00"} if published and page.published else {})


class Tavily(Engine):
    route = ("POST", "/tavily/search")
    OUT_OF_QUOTA = Answer(432, json={"detail": {"error": "This request exceeds your plan."}})

    def query_of(self, request):
        return request.json()["query"]

    def respond(self, request, query):
        limit = request.json().get("max_results", 5)
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return Answer(401, json={"detail": {"error": "Unauthorized."}})
        if len(query) > 400 or limit > 20:
            return Answer(400, json={"detail": {"error": "Out of range."}})
        rows = [_row(p, "url", "content", "published_date") for p in self.find(query, limit)]
        return Answer(json={"query": query, "images": [], "results": rows, "response_time": 0.1})


class Brave(Engine):
    route = ("GET", "/brave/res/v1/web/search")
    OUT_OF_QUOTA = Answer(
        429,
        json={"type": "ErrorResponse", "error": {"status": 429, "code": "RATE_LIMITED"}},
        headers={
            "X-RateLimit-Limit": "1, 2000",
            "X-RateLimit-Remaining": "1, 0",
            "X-RateLimit-Reset": "1, 86400",
        },
    )

    def respond(self, request, query):
        limit = int(request.params.get("count", 20))
        if request.headers["X-Subscription-Token"] != KEY:
            return self._refuse("SUBSCRIPTION_TOKEN_INVALID")
        if len(query) > 400 or len(query.split()) > 50 or not 1 <= limit <= 20:
            return self._refuse("VALIDATION")
        rows = [_row(p, "url", "description", "page_age") for p in self.find(query, limit)]
        return Answer(
            json={"query": {"original": query}} | ({"web": {"results": rows}} if rows else {})
        )

    def _refuse(self, code):
        return Answer(422, json={"type": "ErrorResponse", "error": {"status": 422, "code": code}})


class Searxng(Engine):
    route = ("GET", "/searxng/search")
    ENGINES_DOWN = Answer(json={"results": [], "unresponsive_engines": [["bing", "timeout"]]})

    def respond(self, request, query):
        if request.params.get("format") != "json":
            return Answer(body="<html></html>")
        if "!!" in query.split():
            return Answer(302, headers={"Location": "/elsewhere"})
        rows = [_row(p, "url", "content", "publishedDate") for p in self.find(query, 20)]
        return Answer(json={"query": query, "results": rows, "unresponsive_engines": []})


class Wikipedia(Engine):
    """Finds only the pages that `ImitationWeb.add_wikipedia_page` made."""

    route = ("GET", "/wikipedia/w/api.php")

    def query_of(self, request):
        return request.params["srsearch"]

    def respond(self, request, query):
        if len(query) > 300:
            return Answer(json={"error": {"code": "cirrussearch-query-too-long", "info": ""}})
        rows = [
            {
                "title": unquote(urlsplit(page.url).path.split("/wiki/")[1]).replace("_", " "),
                "snippet": f'<span class="searchmatch">{escape(page.text[:200])}</span>',
                "timestamp": "2026-01-01T00:00:00Z",
            }
            for page in self.find(query, int(request.params.get("srlimit", 10)))
        ]
        return Answer(json={"query": {"search": rows}})


class DuckDuckGo(Engine):
    """Stands in for `ddgs.DDGS` within this process. Any `answer` acts as a block or a timeout."""

    has_only_news = False

    def client(self, timeout):
        return self

    def text(self, query, *, region, max_results, backend):
        pages = [] if self.has_only_news else self.find(query, max_results)
        rows = [_row(page, "href", "body") for page in pages]
        if query == "weather":
            rows = [{"title": "Weather", "href": "https://weather.example/", "body": "Rain."}]
        return self._give(query, rows, backend)

    def news(self, query, *, region, max_results, backend):
        rows = [_row(page, "url", "body", "date") for page in self.find(query, max_results)]
        return self._give(query, rows, backend)

    def _give(self, query, rows, backend):
        from ddgs.exceptions import DDGSException, TimeoutException

        assert backend == "duckduckgo"
        self.queries.append(query)
        failure = self.first.pop(0) if self.first else self.answer
        if failure and failure.fault:
            raise TimeoutException("timed out")
        if failure or not rows:
            raise DDGSException("No results found.")
        return rows
