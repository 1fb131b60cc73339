"""What the rules find."""

from collections.abc import Mapping
from dataclasses import dataclass

from evidence.types import Stance, StanceProbabilities

NO_SUPPORT = frozenset({Stance.SUPPORTS})
NO_REFUTATION = frozenset({Stance.REFUTES})
NO_SIDE = NO_SUPPORT | NO_REFUTATION

_FORCED_PROBABILITY = 0.85


@dataclass(frozen=True)
class Cue:
    """One rule's finding. Only a rule that is nearly always right bars or forces a stance."""

    name: str
    value: float = 1.0
    note: str = ""
    barred: frozenset[Stance] = frozenset()
    forced: Stance | None = None


@dataclass(frozen=True)
class Cues:
    features: Mapping[str, float]
    """Every one of FEATURE_NAMES, in that order, from 0 to 1."""
    forced: Stance | None = None
    barred: frozenset[Stance] = frozenset()
    notes: tuple[str, ...] = ()

    def vector(self) -> list[float]:
        return list(self.features.values())

    def apply(self, probabilities: StanceProbabilities) -> StanceProbabilities:
        """A barred stance's share goes to "discusses", and a forced stance takes the lead."""
        shares = dict(zip(Stance, probabilities, strict=True))
        for stance in self.barred:
            shares[Stance.DISCUSSES] += shares[stance]
            shares[stance] = 0.0
        if self.forced and shares[self.forced] < _FORCED_PROBABILITY:
            scale = (1 - _FORCED_PROBABILITY) / (1 - shares[self.forced])
            shares = {stance: share * scale for stance, share in shares.items()}
            shares[self.forced] = _FORCED_PROBABILITY
        return StanceProbabilities(*shares.values())
