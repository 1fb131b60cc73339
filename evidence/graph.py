"""The evidence graph of one check, as JSON for the dashboard to draw.

Nodes are the claim, its parts, passages, publishers and entities. Passages that contradict
each other are both kept, and joined.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from evidence.independence import copied_pairs
from evidence.types import Excerpt, Reading, Stance, Statement
from verifact.nlp.entities import Name, find_names, merge_names
from verifact.nlp.keywords import keywords

MAX_ENTITIES = 20
_LONGEST_RELATION_WORDS = 6
_CLAIM = "claim"

Item = dict[str, Any]


def build_graph(
    statement: Statement, readings: Sequence[Reading], parts: Mapping[str, Sequence[Reading]]
) -> dict[str, list[Item]]:
    """`parts` gives each part of the claim the readings made against it.

    A passage's `number` is its place in `readings`, from 1, as in the result's citations.
    """
    ids = {reading.excerpt: f"passage:{n}" for n, reading in enumerate(readings, start=1)}
    nodes = [_node(_CLAIM, "claim", statement.text)]
    edges = []
    for number, reading in enumerate(readings, start=1):
        passage, publisher = _passage(reading, number), _publisher(reading)
        nodes += [passage, publisher]
        edges += [_edge(publisher["id"], passage["id"], "published")]
        edges += [_stance_edge(passage["id"], _CLAIM, reading)]
    for number, (text, own) in enumerate(parts.items(), start=1):
        part = f"part:{number}"
        nodes.append(_node(part, "part", text))
        edges.append(_edge(part, _CLAIM, "part_of"))
        edges += [_stance_edge(ids[reading.excerpt], part, reading) for reading in own]
    texts = {_CLAIM: (statement.text, statement.language)}
    texts |= {ids[excerpt]: (excerpt.quote, excerpt.source.language) for excerpt in ids}
    entities, links = _entities(texts)
    edges += [*links, *_between_passages(readings, ids)]
    return {"nodes": list({node["id"]: node for node in nodes + entities}.values()), "edges": edges}


def _node(identifier: str, kind: str, label: str, **details: Any) -> Item:
    return {"id": identifier, "kind": kind, "label": label, **details}


def _edge(source: str, target: str, kind: str, **details: Any) -> Item:
    return {"source": source, "target": target, "kind": kind, **details}


def _stance_edge(source: str, target: str, reading: Reading) -> Item:
    strength = 1.0 if reading.set_by_editor else getattr(reading.probabilities, reading.stance)
    return _edge(source, target, reading.stance.value, weight=round(strength, 3))


def _passage(reading: Reading, number: int) -> Item:
    return _node(
        f"passage:{number}",
        "passage",
        reading.excerpt.quote,
        number=number,
        stance=reading.stance.value,
        voice=reading.voice,
        source_id=reading.excerpt.source.id,
    )


def _publisher(reading: Reading) -> Item:
    source = reading.excerpt.source
    credibility = source.credibility
    name = credibility.publisher or credibility.domain
    return _node(
        f"publisher:{name or source.id}",
        "publisher",
        name or source.title or "Unnamed source",
        tier=credibility.tier,
        weight=credibility.weight,
    )


def _between_passages(readings: Sequence[Reading], ids: Mapping[Excerpt, str]) -> Iterator[Item]:
    leading = {r.excerpt.source.id: ids[r.excerpt] for r in reversed(readings)}
    for one, other in copied_pairs(readings):
        yield _edge(leading[one], leading[other], "copies")
    supporting, refuting = (
        [ids[r.excerpt] for r in readings if r.stance == side]
        for side in (Stance.SUPPORTS, Stance.REFUTES)
    )
    for one in refuting:
        for other in supporting:
            yield _edge(one, other, "contradicts")


def _entities(texts: Mapping[str, tuple[str, str]]) -> tuple[list[Item], list[Item]]:
    """The names that matter most, with their spellings merged, and the edges to and among them."""
    found = {node: find_names(text, language) for node, (text, language) in texts.items()}
    merged = merge_names(name.text for names in found.values() for name in names)
    named = {node: sorted({merged[name.text] for name in names}) for node, names in found.items()}
    frequency = Counter(entity for entities in named.values() for entity in entities)
    ranked = sorted(frequency, key=lambda e: (e not in named[_CLAIM], -frequency[e], e))
    ids = {entity: f"entity:{entity}" for entity in ranked[:MAX_ENTITIES]}
    edges = [
        _edge(node, ids[entity], "mentions")
        for node, entities in named.items()
        for entity in entities
        if entity in ids
    ]
    for node, names in found.items():
        for first, second in pairwise(names):
            one, other = ids.get(merged[first.text]), ids.get(merged[second.text])
            if one and other and one != other and (words := _relation(*texts[node], first, second)):
                edges.append(_edge(one, other, "relates", label=words, stated_in=node))
    return [_node(identifier, "entity", entity) for entity, identifier in ids.items()], edges


def _relation(text: str, language: str, first: Name, second: Name) -> str:
    """The few words that join two names within one clause, such as "was born in"."""
    between = text[first.end : second.start].strip(" ,")
    if len(between.split()) > _LONGEST_RELATION_WORDS or any(
        mark in between for mark in ".;:!?()\n"
    ):
        return ""
    return between if len(between.split()) > 1 or keywords(between, language) else ""
