"""A claim's evidence, laid out for review."""

from dataclasses import dataclass, field
from typing import Any

from claims.editorial.models import Exhibit, Ticket
from claims.editorial.readings import exhibits_of
from claims.models import Citation
from claims.services.results import surroundings
from claims.types import Label
from evidence.models import Snapshot
from evidence.types import Stance
from sources.credibility import credibility_of
from verifact.serial import to_json

CONTEXT_CHARACTERS = 110


@dataclass(frozen=True)
class Card:
    exhibit: Exhibit
    credibility: dict[str, Any]
    stance: str = ""
    strength: float | None = None
    voice: str = ""
    notes: list[str] = field(default_factory=list)
    pivot: str = ""
    """The label that the suggestion would have without this card's source."""

    @property
    def snapshot(self) -> Snapshot:
        return self.exhibit.passage.snapshot

    @property
    def source_name(self) -> str:
        return self.credibility["publisher"] or self.snapshot.title or "Unnamed source"

    @property
    def around(self) -> dict[str, str]:
        passage = self.exhibit.passage
        return surroundings(self.snapshot.text, passage.start, passage.end, CONTEXT_CHARACTERS)


@dataclass(frozen=True)
class Voice:
    cards: list[Card]

    @property
    def counts(self) -> bool:
        return bool(self.cards[0].voice)

    @property
    def name(self) -> str:
        return " · ".join(dict.fromkeys(card.source_name for card in self.cards))


@dataclass
class Board:
    weighed: list[Card] = field(default_factory=list)
    """In the order of the verdict's citations."""
    unsorted: list[Card] = field(default_factory=list)
    """In place of `weighed` while the suggestion is hidden: sides would give it away."""
    excluded: list[Card] = field(default_factory=list)
    earlier: list[Card] = field(default_factory=list)

    @property
    def sides(self) -> list[tuple[Stance, str, list[Voice], int]]:
        """Each with its title, its voices and how many of them count."""
        titles = {Stance.SUPPORTS: "For", Stance.REFUTES: "Against"}
        grouped = {stance: self._voices(stance) for stance in titles}
        return [(s, titles[s], vs, sum(v.counts for v in vs)) for s, vs in grouped.items()]

    @property
    def discussing(self) -> list[Card]:
        return [card for card in self.weighed if card.stance == Stance.DISCUSSES]

    @property
    def pivots(self) -> list[Card]:
        """One card for each source that the suggestion hangs on."""
        return list({c.snapshot.pk: c for c in reversed(self.weighed) if c.pivot}.values())[::-1]

    def _voices(self, stance: Stance) -> list[Voice]:
        groups: dict[str | int, list[Card]] = {}
        for card in self.weighed:
            if card.stance == stance:
                groups.setdefault(card.voice or card.snapshot.pk, []).append(card)
        return sorted(map(Voice, groups.values()), key=lambda voice: not voice.counts)


def board_of(ticket: Ticket) -> Board:
    board, verdict = Board(), ticket.verdict
    exhibits = {exhibit.passage_id: exhibit for exhibit in exhibits_of(ticket.claim)}
    for citation in verdict.citations.all() if verdict else []:
        exhibit = exhibits.pop(citation.passage_id, None)
        if exhibit and ticket.is_blind:
            board.unsorted.append(Card(exhibit, citation.credibility, exhibit.stance))
        elif exhibit and verdict:
            board.weighed.append(_weighed(exhibit, citation, verdict.pivotal_sources))
    board.unsorted.sort(key=lambda card: (card.source_name, card.exhibit.passage.start))
    urls = {exhibit.passage.snapshot.url for exhibit in exhibits.values()}
    ratings = {url: to_json(credibility_of(url)) for url in urls}
    for exhibit in exhibits.values():
        card = Card(exhibit, ratings[exhibit.passage.snapshot.url], exhibit.stance)
        (board.excluded if exhibit.is_excluded else board.earlier).append(card)
    return board


def _weighed(exhibit: Exhibit, citation: Citation, pivots: dict[str, Label]) -> Card:
    return Card(
        exhibit,
        citation.credibility,
        citation.stance,
        strength=None if citation.set_by_editor else citation.probabilities[citation.stance],
        voice=citation.voice,
        notes=citation.notes,
        pivot=pivots.get(exhibit.passage.snapshot.public_id, ""),
    )
