"""Readings made by hand, for tests of what is decided from them."""

from evidence.types import Excerpt, Reading, SourceText, Stance, StanceProbabilities
from sources.types import Credibility


def reading(name, stance, strength=0.9, *, weight=1.0, flags=(), domain="", text="", **source):
    """A reading of source `name`, which is its own voice unless `domain` is shared."""
    text = text or f"The {name} desk reports on the Malmby bridge."
    credibility = Credibility(
        domain=domain or f"{name}.example", weight=weight, flags=frozenset(flags)
    )
    excerpt = Excerpt(SourceText(name, text, credibility=credibility, **source), 0, len(text), 0.8)
    small = (1 - strength) / 5
    shares = {Stance.SUPPORTS: small, Stance.REFUTES: small, Stance.DISCUSSES: 4 * small}
    shares[stance] = 0.0
    shares[stance] = 1 - sum(shares.values())
    return Reading(excerpt, stance, StanceProbabilities(*shares.values()))
