"""Check a proof bundle with no network, database or model."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from claims.methods import build_method
from claims.publishing.bundles import FORMAT, Bundle, seal_of
from claims.publishing.redaction import BLOCK
from claims.publishing.signing import is_signed
from claims.types import Judgement, MethodOptions
from evidence.types import (
    Excerpt,
    Findings,
    Origin,
    Reading,
    SourceText,
    Stance,
    StanceProbabilities,
    Statement,
)
from sources.types import Credibility
from verifact.errors import TooLargeError, UnreadableError, VeriFactError
from verifact.files.streams import read_text
from verifact.nlp.models import Models
from verifact.nlp.text import digest
from verifact.serial import from_json

MAX_BYTES = 200 * 2**20
TOLERANCE = 0.005

_NOT_COUNTED = "about:not-counted"


@dataclass(frozen=True)
class Audit:
    problems: tuple[str, ...]
    recomputed: Judgement | None
    notes: tuple[str, ...] = ()


def read_bundle(data: bytes, name: str) -> Bundle:
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"{name} is over the limit of {MAX_BYTES // 2**20} MB.")
    try:
        bundle = json.loads(read_text(data))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"{name} is not JSON: {error}") from error
    shape = {"format": str, "parts": dict, "seal": dict, "signature": str, "public_key": str}
    if not isinstance(bundle, dict) or any(
        not isinstance(bundle.get(k), t) for k, t in shape.items()
    ):
        raise UnreadableError(f"{name} is not a proof bundle: it needs {', '.join(shape)}.")
    if bundle["format"] != FORMAT:
        raise UnreadableError(f"{name} has the format {bundle['format'][:40]!r}, not {FORMAT}.")
    return bundle


def audit_bundle(bundle: Bundle, *, key: str) -> Audit:
    """`key` is the desk's published key. The one in the bundle proves nothing by itself."""
    problems = list(_tampering(bundle, key))
    try:
        problems += _misquotes(bundle["parts"])
        recomputed = _recompute(bundle["parts"])
        recorded, weights = bundle["parts"]["verdict"], bundle["parts"]["weights"]
        gap = abs(recomputed.confidence - recorded["confidence"])
        differs = recomputed.label != recorded["label"] or gap > TOLERANCE
    except (VeriFactError, LookupError, TypeError, ValueError, AttributeError, OSError) as error:
        return Audit((*problems, f"The suggestion cannot be recomputed: {error!r}."), None)
    if dict(recomputed.weights) != weights:
        note = "It was decided with other trained weights than these, so the two may differ."
        return Audit(tuple(problems), recomputed, (note,))
    if differs:
        problems.append("The recorded verdict does not follow from the citations.")
    return Audit(tuple(problems), recomputed)


def _tampering(bundle: Bundle, key: str) -> Iterator[str]:
    seal, found = bundle["seal"], seal_of(bundle["parts"])
    if not is_signed(seal, signature=bundle["signature"], key=key):
        yield "The signature does not match: the seal was altered, or another key signed it."
    for name in sorted(seal.keys() | found.keys()):
        if seal.get(name) != found.get(name):
            what = "removed" if name not in found else "altered" if name in seal else "added"
            yield f"The part {name!r} was {what}."


def _citations(parts: dict[str, Any]) -> dict[str, Any]:
    return {name: part for name, part in parts.items() if name.startswith("citation ")}


def _misquotes(parts: dict[str, Any]) -> Iterator[str]:
    for name, cited in _citations(parts).items():
        text = parts.get(f"snapshot {cited['snapshot']}")
        if text is None or not text.strip(BLOCK):
            continue
        if digest(text) != cited["snapshot_hash"]:
            yield f"The snapshot of {name} does not have the hash that was recorded."
        if text[cited["start"] : cited["end"]] != cited["quote"]:
            yield f"The quote of {name} is not at its offsets in the snapshot."


def _recompute(parts: dict[str, Any]) -> Judgement:
    statement, options = (
        from_json(Statement, parts["claim"]),
        from_json(MethodOptions, parts["method"]),
    )
    if options.weights not in ("default", "commercial"):
        # A bundle must not choose a file for us to open.
        options = replace(options, weights="default")
    readings = tuple(_reading(cited) for cited in _citations(parts).values())
    findings = Findings(readings, parts["joint readings"], parts["models"])
    return build_method(options, Models()).decide(
        replace(statement, context_url=_NOT_COUNTED), findings
    )


def _reading(cited: dict[str, Any]) -> Reading:
    """Who copied whom can only be told from whole pages, so the recorded voices are kept.

    Each source is given its voice as its owner, and a text that no other source shares.
    """
    start, end = cited["start"], cited["end"]
    if not 0 <= start < end <= MAX_BYTES:
        raise ValueError("a citation's offsets are impossible")
    filler = "".join(f"{cited['snapshot']}x{word} " for word in range(200))
    text = f"{filler[:start]:<{start}}{cited['quote'] or '':<{end - start}} {filler}"
    source = SourceText(
        id=cited["snapshot"],
        text=text,
        url="" if cited["voice"] else _NOT_COUNTED,
        origin=Origin(cited["origin"]),
        credibility=replace(
            from_json(Credibility, cited["credibility"]), owner_group=cited["voice"]
        ),
        declared_stance=Stance(cited["declared_stance"]) if cited["declared_stance"] else None,
    )
    return Reading(
        Excerpt(source, start, end, cited["similarity"]),
        Stance(cited["stance"]),
        StanceProbabilities(**cited["probabilities"]),
        signals=cited["signals"],
        set_by_editor=cited["set_by_editor"],
    )
