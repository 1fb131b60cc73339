"""Sentence splitting, with offsets."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import regex

from verifact.nlp.keywords import stop_words
from verifact.nlp.phrases import word_set

MAX_SENTENCE_CHARS = 1000


class Span(NamedTuple):
    """A half-open range of code points."""

    start: int
    end: int


# These come before a name, so they never end a sentence.
_TITLES = word_set(
    """Mr Mrs Ms Mx Dr Prof Sen Rep Gov Gen Lt Col Maj Capt Sgt Cpl Adm Cmdr Rev Fr Hon Pres Supt
    Det Amb Atty Mt Ft Messrs Mme Sra TP Tp TS ThS Ths PGS GS BS Bs KS LS TX vs v cf e.g i.e viz
    t.ex bl.a s.k d.v.s dvs p.g.a pga fr.o.m t.o.m f.d jfr resp inkl exkl"""
)
# These end a sentence only if a word that usually opens one follows.
_ABBREVIATIONS = word_set(
    """jan feb mar apr jun jul aug sep sept oct okt nov dec st jr sr inc ltd co corp bros dept univ
    ave blvd rd etc al approx est ca calif fla mass penn wash ph.d osv m.m m.fl mfl v.v kl nr mnkr
    mkr mdr milj"""
)
_BEFORE_A_NUMBER = word_set("no nos fig figs vol p pp art sec ch eq ref rs s c kap tr")
# Of several marks with only punctuation between them, the last may end the sentence.
_STOP = regex.compile(r"[.!?…。！？؟।](?:[\s\p{P}]*[.!?…。！？؟।])?")
_ENDING = regex.compile(
    r"""[.!?…؟।]["'”’»)\]]{0,4}(?:[ ]?\[[\w ,–-]{1,20}\]){0,12}(?=\s)|[。！？][”」』）]?"""
)
_WORD_BEFORE = regex.compile(r"(?r)(?<![\w.'’°])[\w.]{1,12}")
_WORD_AFTER = regex.compile(r"""\s++["'“‘«(\[]{0,3}(\w{0,20})(\.?)""")
_DOTTED = regex.compile(r"(\p{L}\.)+\p{L}")
_LIST_MARK = r"(?:[-*+•◦▪‣·–—]|\(?(?:\d{1,3}(?:\.\d{1,2}){0,3}|[a-z]|[ivx]{1,4})[.)])"
_LIST_ITEM = regex.compile(rf"{_LIST_MARK}\s")
_ONLY_A_LIST_MARK = regex.compile(rf"(?:\#{{1,6}} )?{_LIST_MARK}")
_HEADING_RULE_OR_ROW = regex.compile(r"\#{1,6}\s|[-=*_]{3,}$|\|")
_CELL_BORDER = regex.compile(r"\s\|\s|\S\t")
_CLOSED = regex.compile(r"""(?r)[.!?…:;。]["'”’»)\]]{0,3}$""")
# Python counts the separators U+001C to U+001F as white space, and `regex` does not.
_LINE = regex.compile(r"[^\s\x1c-\x1f](?:[^\n]*[^\s\x1c-\x1f])?")
_SHORTEST_WRAPPED, _LONGEST_WRAPPED = 20, 160
_LINES_NEARBY = 8


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """The sentences of `text`, in order and without surrounding white space.

    A heading, a list item and a table row each stand alone. A sentence that runs over
    MAX_SENTENCE_CHARS is cut at a pause.
    """
    stops = [marks.end() - 1 for marks in _STOP.finditer(text)][::-1]
    spans: list[Span] = []
    for start, block_end in _blocks(text, language):
        is_row = text[start] == "|"
        while stops and stops[-1] < block_end:
            stop = stops.pop()
            end = None if is_row or stop < start else _sentence_end(text, start, stop, language)
            if end is not None and end < block_end:
                spans += _capped(text, start, end)
                start = _skip_space(text, end)
        spans += _capped(text, start, block_end)
    return spans


def _sentence_end(text: str, start: int, stop: int, language: str) -> int | None:
    """Where the sentence ends, if the mark at `stop` really ends it."""
    ending = _ENDING.match(text, stop)
    if not ending or _ONLY_A_LIST_MARK.fullmatch(text, start, stop + 1):
        return None
    end = ending.end()
    after = _WORD_AFTER.match(text, end)
    following = after[1] if after else ""
    if text[stop] != "." or end > stop + 1 or text[stop - 1 : stop] == ".":
        return None if following.islower() else end
    before = _WORD_BEFORE.match(text, start, stop)
    word = before[0] if before else ""
    if (
        word in _TITLES
        or ("." in word and word.lower() in _TITLES)
        or word.endswith((".TS", ".BS"))
    ):
        return None
    if word.lower() in _BEFORE_A_NUMBER and following[:1].isdigit():
        return None
    is_initial = len(word) == 1 and word.isalpha()
    if is_initial or word.lower() in _ABBREVIATIONS or _DOTTED.fullmatch(word):
        is_another_initial = bool(after and after[2])
        opens = following.istitle() and following.lower() in stop_words(language)
        return end if opens and not is_another_initial else None
    return None if word.isdigit() and following.islower() else end


def _blocks(text: str, language: str) -> Iterator[Span]:
    """Stretches that no sentence crosses: lines, joined where they were only wrapped."""
    spans = [Span(*line.span()) for line in _LINE.finditer(text)]
    lines = [text[start:end] for start, end in spans]
    alone = [_stands_alone(line) for line in lines]
    may_join = [
        text.count("\n", spans[i].end, spans[i + 1].start) == 1
        and not (alone[i] or alone[i + 1] or _LIST_ITEM.match(lines[i + 1]))
        for i in range(len(lines) - 1)
    ] + [False]
    runs_on = [
        joins and _runs_on(lines[i], lines[i + 1], language) for i, joins in enumerate(may_join)
    ]
    start = None
    for i, span in enumerate(spans):
        start = span.start if start is None else start
        if not (runs_on[i] or (may_join[i] and _fills_the_width(i, lines, runs_on))):
            yield Span(start, span.end)
            start = None


def _stands_alone(line: str) -> bool:
    has_cells = ("|" in line or "\t" in line) and _CELL_BORDER.search(line)
    return bool(has_cells or _HEADING_RULE_OR_ROW.match(line))


def _runs_on(line: str, following: str, language: str) -> bool:
    """The wording alone shows that the sentence goes on."""
    last = line.rsplit(None, 1)[-1]
    if last.endswith(".") and last[:-1] in _TITLES:
        return True
    if len(line) < _SHORTEST_WRAPPED or _CLOSED.match(line):
        return False
    if following[0].islower():
        return True
    return len(line) <= _LONGEST_WRAPPED and (line[-1] == "," or last in stop_words(language))


def _fills_the_width(index: int, lines: list[str], runs_on: list[bool]) -> bool:
    """The line is as long as the wrapped lines near it, so it was wrapped too."""
    nearby = range(max(index - _LINES_NEARBY, 0), min(index + _LINES_NEARBY + 1, len(lines)))
    widths = [len(lines[i]) for i in nearby if runs_on[i] and len(lines[i]) <= _LONGEST_WRAPPED]
    if not widths:
        return False
    with_next_word = len(lines[index]) + 1 + len(lines[index + 1].split(None, 1)[0])
    return with_next_word >= 0.9 * median(widths) and len(lines[index]) <= 1.25 * max(widths)


def _capped(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > MAX_SENTENCE_CHARS:
        limit = start + MAX_SENTENCE_CHARS
        earliest = start + MAX_SENTENCE_CHARS // 2
        pauses = (text.rfind(pause, earliest, limit) for pause in ("; ", "\n", ", ", " "))
        cut = next((at + 1 for at in pauses if at >= 0), limit)
        yield Span(start, start + len(text[start:cut].rstrip()))
        start = _skip_space(text, cut)
    if start < end:
        yield Span(start, end)


def _skip_space(text: str, offset: int) -> int:
    while offset < len(text) and text[offset].isspace():
        offset += 1
    return offset
