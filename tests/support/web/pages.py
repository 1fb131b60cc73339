"""Pages that can be edited while they are served."""

from dataclasses import dataclass, field
from html import escape

from tests.support.web.server import Answer


def article(text, *, title="", published=None, head=""):
    """A news page around `text`, whose blank lines separate paragraphs."""
    paragraphs = "".join(f"<p>{escape(each)}</p>" for each in text.split("\n\n"))
    dated = f'<meta property="article:published_time" content="{published}">' if published else ""
    return (
        f'<!doctype html><html><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f'{dated}{head}</head><body><nav><a href="/">Home</a> <a href="/news">News</a></nav>'
        f"<article>{paragraphs}</article><footer>© 2019 All rights reserved</footer></body></html>"
    )


@dataclass
class Page(Answer):
    url: str = ""
    title: str = ""
    text: str = ""
    """What the search engines have indexed."""
    published: object = None
    head: str = ""
    """More markup for the head, such as JSON-LD."""
    snippet: str | None = None
    """What search shows. By default, the start of the text."""
    listed: bool = True
    """Whether search finds it."""
    first: list[Answer] = field(default_factory=list)
    """Answers to give, one a request, before the page itself."""

    def write(self, text):
        self.text = text
        self.body = article(text, title=self.title, published=self.published, head=self.head)

    def __call__(self, request):
        return self.first.pop(0) if self.first else self
