"""Word lists, by language, as patterns."""

from collections.abc import Iterator

import regex

# What `regex.compile` and its searches return.
Pattern = regex.Pattern[str]
Match = regex.Match[str]


class Phrases:
    """Whole words and phrases in any letter case. Each list is a pattern in verbose syntax, in
    which "_" stands for white space. A language without a list matches nothing.
    """

    def __init__(self, **lists: str) -> None:
        self._lists = lists
        self._compiled: dict[str, Pattern] = {}

    def pattern(self, language: str) -> Pattern:
        key = language if language in self._lists else ""
        if key not in self._compiled:
            body = self._lists.get(key, "(?!)").replace("_", r"\s{1,4}")
            self._compiled[key] = regex.compile(rf"(?<!\w)(?:{body})(?!\w)", regex.I | regex.X)
        return self._compiled[key]

    def search(self, text: str, language: str) -> Match | None:
        return self.pattern(language).search(text)

    def finditer(self, text: str, language: str) -> Iterator[Match]:
        return self.pattern(language).finditer(text)


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())
