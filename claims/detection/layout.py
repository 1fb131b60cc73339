"""Read the structure of Markdown, a transcript or plain text, keeping offsets.

Markdown libraries report lines but no offsets within them, so lines are read here.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto


class Kind(Enum):
    PROSE = auto()
    ITEM = auto()
    ROW = auto()
    HEADING = auto()


@dataclass(frozen=True)
class Block:
    """A paragraph, list item, table row or heading, without the marker that opens it."""

    kind: Kind
    start: int
    end: int
    speaker: str = ""


_FENCE = re.compile(r"\s{0,12}(`{3,}+|~{3,}+)[^`]*$")
_QUOTED = re.compile(r"[\s>]*")
_HEADING = re.compile(r"#{1,6}\s+")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_.!?]{1,80}\1:?$")
_RULE = re.compile(r"[-=*_|:\s]{3,}$")
_MARKER = re.compile(r"(?:[-*+•–]\s+|\d{1,2}[.)](?:\s+|(?=[^\W\d_])))(?:\[[ xX]\]\s+)?")
_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?[\])]?"
_TURN = re.compile(
    rf"(?:{_TIME}\s+)?\*{{0,2}}((?:[^\W\d_][\w.'’-]{{0,24}} ?){{1,4}}?)(?: {_TIME})?"
    r"\*{0,2}:\*{0,2}\s+"
)
_CLOSED = re.compile(r"[.!?:…][\"”’')*_\]]{0,4}$")
# A line this long that stops mid-sentence was wrapped. A shorter one is a heading or caption.
_WRAPPED_LINE = 55
_WIDEST_WRAP = 130


def find_blocks(text: str) -> list[Block]:
    """The blocks that hold prose, in order. Code is left out."""
    blocks: list[Block] = []
    open_line = ""
    for start, line in _lines_outside_code(text):
        end = start + len(line)
        if not line or _RULE.match(line):
            is_underline = open_line and line[:1] in ("=", "-") and blocks[-1].kind is Kind.PROSE
            if is_underline and not _CLOSED.search(open_line):
                blocks[-1] = replace(blocks[-1], kind=Kind.HEADING)
            open_line = ""
            continue
        kind, skipped = _classify(line)
        if kind is Kind.PROSE and _continues(open_line, line):
            blocks[-1] = replace(blocks[-1], end=end)
        else:
            blocks.append(Block(kind, start + skipped, end))
        open_line = line if kind in (Kind.PROSE, Kind.ITEM) else ""
    return _with_speakers(text, blocks)


def _lines_outside_code(text: str) -> Iterator[tuple[int, str]]:
    """Each line's offset and text, trimmed. A line of code comes as a blank one."""
    offset = 0
    fence = ""
    for line in text.split("\n"):
        marks = _FENCE.match(line)
        if fence or marks:
            if marks:
                fence = "" if fence and marks[1].startswith(fence) else fence or marks[1]
            yield offset, ""
        else:
            indent = _QUOTED.match(line)
            skipped = indent.end() if indent else 0
            yield offset + skipped, line[skipped:].rstrip()
        offset += len(line) + 1


def _classify(line: str) -> tuple[Kind, int]:
    if heading := _HEADING.match(line):
        return Kind.HEADING, heading.end()
    if _BOLD_LINE.match(line) and len(line.split()) <= 5:
        return Kind.HEADING, 0
    if line.startswith("|") and line.count("|") > 2:
        return Kind.ROW, 0
    if marker := _MARKER.match(line):
        return Kind.ITEM, marker.end()
    return Kind.PROSE, 0


def _continues(previous: str, line: str) -> bool:
    if not previous or _CLOSED.search(previous[-6:]) or _speaker_label(line):
        return False
    if line[0].islower() or previous.endswith(","):
        return True
    # A headline is as long as a wrapped line, but does not stop on a small word.
    last = previous.rsplit(None, 1)[-1]
    stops_short = (last.islower() and len(last) <= 4) or line[0].isdigit() or ". " in previous
    return _WRAPPED_LINE <= len(previous) <= _WIDEST_WRAP and stops_short


def _speaker_label(line: str) -> re.Match[str] | None:
    turn = _TURN.match(line[:120])
    return turn if turn and all(word[0].isupper() for word in turn[1].split()) else None


def _with_speakers(text: str, blocks: list[Block]) -> list[Block]:
    """In a transcript, move each "NAME:" out of the prose. One label alone is not a transcript."""
    turns = [
        _speaker_label(text[b.start : b.end]) if b.kind is Kind.PROSE else None for b in blocks
    ]
    labels = Counter(turn[1] for turn in turns if turn)
    if max(labels.values(), default=0) < 2 and sum(label.isupper() for label in labels) < 2:
        return blocks
    spoken = []
    speaker = ""
    for block, turn in zip(blocks, turns, strict=True):
        if turn:
            speaker = turn[1].title() if turn[1].isupper() else turn[1]
        skipped = turn.end() if turn else 0
        spoken.append(replace(block, start=block.start + skipped, speaker=speaker.strip()))
    return spoken
