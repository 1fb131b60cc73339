"""Cut a text into the sentences that the detector reads."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import regex

from claims.detection.layout import Block, Kind, find_blocks
from claims.detection.types import Sentence
from claims.detection.wordlists import word_lists
from verifact.nlp.sentences import split_sentences
from verifact.nlp.text import one_line

_IMAGE = re.compile(r"!\[[^\[\]]{0,300}\]\([^()]{0,500}\)")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\((?:[^()\s]|\([^()\s]{0,80}\)){1,500}\)")
_FOOTNOTE = re.compile(r" ?(?:\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,5}\]|【[^【】]{1,40}】)")
_EMPHASIS = re.compile(r"\*{2,3}|`|~~|(?<![\w*])[*_]{1,2}(?=\w)|(?<=[\w.!?)])[*_]{1,2}(?![\w*])")
_ANNOUNCEMENT = re.compile(r"^(?:\w+[,!] )?(?:here|below) (?:is|are) .{0,60}?\b(?:about|on) ", re.I)
_LETTER = regex.compile(r"\r|\X")
_LONGEST_CONTEXT = 200
_LONGEST_JOINED_LIST = 400
_LONGEST_ROW = 1000
_SENTENCE_WORDS = 9


def plain(markdown: str) -> str:
    """The words alone, on one line."""
    text = _LINK.sub(r"\1", _IMAGE.sub("", markdown))
    return one_line(_EMPHASIS.sub("", _FOOTNOTE.sub("", text)))


def find_sentences(text: str, language: str) -> list[Sentence]:
    """The same whether letters are composed or not. Offsets count in `text` as given."""
    if unicodedata.is_normalized("NFC", text):
        return _sentences(text, language)
    letters = [(m.start(), unicodedata.normalize("NFC", m[0])) for m in _LETTER.finditer(text)]
    offsets = [*(start for start, letter in letters for _ in letter), len(text)]
    found = _sentences("".join(letter for _, letter in letters), language)
    return [replace(each, start=offsets[each.start], end=offsets[each.end]) for each in found]


def _sentences(text: str, language: str) -> list[Sentence]:
    sentences: list[Sentence] = []
    heading = ""
    for kind, group in groupby(find_blocks(text), key=lambda block: block.kind):
        blocks = list(group)
        found: list[Sentence] = []
        if kind is Kind.HEADING:
            heading = plain(text[blocks[-1].start : blocks[-1].end][:_LONGEST_CONTEXT]).strip("#: ")
        elif kind is Kind.ROW:
            found = list(_table_rows(text, blocks))
        elif kind is Kind.ITEM:
            follows = sentences and sentences[-1].heading == heading
            lead_in = sentences.pop() if follows and sentences[-1].text.endswith(":") else None
            found = list(_list_items(text, blocks, lead_in, heading, language))
        else:
            found = [sentence for block in blocks for sentence in _prose(text, block, language)]
        sentences += [replace(sentence, heading=heading) for sentence in found]
    return sentences


def _prose(text: str, block: Block, language: str) -> Iterator[Sentence]:
    source = text[block.start : block.end]
    # Blanks of the same length keep the offsets, and let "**Done.** Next" split.
    masked = source.replace("\n", " ").replace("\r", " ")
    for markup in (_FOOTNOTE, _EMPHASIS):
        masked = markup.sub(lambda match: " " * len(match[0]), masked)
    reached = 0
    for start, end in split_sentences(masked, language):
        while start > reached and source[start - 1] in "*_`":
            start -= 1
        while end < len(source) and source[end] in "*_`" and masked[end] == " ":
            end += 1
        reached = end
        words = plain(source[start:end])
        if any(character.isalpha() for character in words):
            yield Sentence(block.start + start, block.start + end, words, block.speaker)


def _list_items(
    text: str, items: list[Block], lead_in: Sentence | None, heading: str, language: str
) -> Iterator[Sentence]:
    wordings = [plain(text[item.start : item.end]) for item in items]
    fragments = [_is_fragment(wording, language) for wording in wordings]
    if lead_in and all(fragments) and not any(":" in wording for wording in wordings):
        # "The moons of Mars are: Phobos" is false, so bare names stay together.
        joined = f"{lead_in.text} {'; '.join(wording.rstrip(',;.') for wording in wordings)}."
        if len(joined) <= _LONGEST_JOINED_LIST:
            yield replace(lead_in, end=items[-1].end, text=joined)
            return
    if lead_in:
        yield lead_in
    context = _ANNOUNCEMENT.sub("", lead_in.text).rstrip(": ") if lead_in else heading
    for item, wording, is_fragment in zip(items, wordings, fragments, strict=True):
        if is_fragment and wording and 0 < len(context) <= _LONGEST_CONTEXT:
            completed = f"{context[0].upper()}{context[1:]}: {wording}"
            yield Sentence(item.start, item.end, completed, item.speaker)
        else:
            yield from _prose(text, item, language)


def _is_fragment(item: str, language: str) -> bool:
    """Whether a list item lacks a subject or a verb of its own."""
    count = len(item.split())
    if count >= _SENTENCE_WORDS or len(item) > _LONGEST_CONTEXT:
        return False
    if word_lists(language).verb.search(item):
        return False
    return ":" in item or count < 4 or not item.endswith((".", "!", "?"))


def _table_rows(text: str, rows: list[Block]) -> Iterator[Sentence]:
    def cells(row: Block) -> list[str]:
        return [plain(cell) for cell in text[row.start : row.end].strip("|").split("|")]

    header = [name[:_LONGEST_CONTEXT] for name in cells(rows[0])]
    for row in rows[1:]:
        named = [f"{n}: {c}" if n else c for n, c in zip(header, cells(row), strict=False) if c]
        if named:
            yield Sentence(row.start, row.end, "; ".join(named)[:_LONGEST_ROW], row.speaker)
