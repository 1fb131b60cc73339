"""What plain text rules can see in an excerpt, which an NLI model tends to miss."""

from evidence.cues import details, dispute, events, framing, relations, timing
from evidence.cues.scene import Scene
from evidence.cues.types import Cue, Cues
from evidence.types import Excerpt, Statement

__all__ = ["FEATURE_NAMES", "Cues", "inspect"]

_RULES = (framing, events, relations, details, timing, dispute)
FEATURE_NAMES: tuple[str, ...] = tuple(name for rule in _RULES for name in rule.FEATURES)


def inspect(statement: Statement, excerpt: Excerpt) -> Cues:
    """Read the excerpt, with its title and its neighbours, against the claim."""
    cues = find_cues(statement, excerpt)
    features = dict.fromkeys(FEATURE_NAMES, 0.0) | {cue.name: float(cue.value) for cue in cues}
    barred = frozenset(stance for cue in cues for stance in cue.barred)
    # Where rules disagree, none forces its way.
    forced = {cue.forced for cue in cues if cue.forced} - barred
    return Cues(
        features=features,
        forced=forced.pop() if len(forced) == 1 else None,
        barred=barred,
        notes=tuple(dict.fromkeys(cue.note for cue in cues if cue.note)),
    )


def find_cues(statement: Statement, excerpt: Excerpt) -> list[Cue]:
    """Each rule's own finding, for measuring the rules one by one."""
    if excerpt.source.declared_stance:
        return []  # A published rating needs no reading.
    scene = Scene(statement, excerpt)
    return [cue for rule in _RULES for cue in rule.read(scene) if cue.value]
