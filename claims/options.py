"""What the caller of a check may choose, and the limits on what they send."""

from dataclasses import dataclass, field

from claims.types import MethodOptions
from sources.ratings.presets import expand_presets
from verifact.errors import InvalidInputError

MAX_CLAIM_CHARACTERS = 2_000
MAX_TEXT_CHARACTERS = 200_000
MAX_URL_CHARACTERS = 2_048
MAX_SPEAKER_CHARACTERS = 300
MAX_ID_CHARACTERS = 200
MAX_DOCUMENTS = 100
MAX_DOCUMENT_CHARACTERS = 1_000_000
MAX_RESULTS = 10
MAX_CLAIMS = 50
MAX_DOMAINS = 100


@dataclass(frozen=True)
class CheckOptions:
    method: MethodOptions = field(default_factory=MethodOptions)
    max_results: int = 3
    """Search results taken for each query."""
    max_claims: int = 3
    """Claims checked in a text."""
    allow_domains: tuple[str, ...] = ()
    """Domains, or names of presets, which are replaced by their domains. Likewise below."""
    block_domains: tuple[str, ...] = ()
    investigate: bool = False

    def __post_init__(self) -> None:
        for name, most in (("max_results", MAX_RESULTS), ("max_claims", MAX_CLAIMS)):
            if not 1 <= getattr(self, name) <= most:
                raise InvalidInputError(f"{name} must be from 1 to {most}.", field=name)
        for name in ("allow_domains", "block_domains"):
            given = getattr(self, name)
            if len(given) > MAX_DOMAINS or len(domains := expand_presets(given)) > MAX_DOMAINS:
                raise InvalidInputError(f"{name} may hold {MAX_DOMAINS} at most.", field=name)
            object.__setattr__(self, name, domains)
