"""Ready-made lists of one country's publishers. They are model-labelled, like the starting list."""

from collections.abc import Iterable
from dataclasses import replace

from django.conf import settings

from sources.addresses import domain_pattern, is_within
from sources.types import Credibility

PRESETS = {
    "vietnam": (
        "vnexpress.net",
        "vtv.vn",
        "vov.vn",
        "tuoitre.vn",
        "thanhnien.vn",
        "baochinhphu.vn",
    ),
    "sweden": (
        *("tt.se", "svt.se", "sverigesradio.se", "dn.se", "svd.se", "kallkritikbyran.se"),
        *("scb.se", "riksdagen.se", "regeringen.se", "folkhalsomyndigheten.se"),
    ),
}


def expand_presets(entries: Iterable[str]) -> tuple[str, ...]:
    """An allow or block list, with each preset's name replaced by its domains."""
    expanded = (PRESETS.get(domain_pattern(entry), (entry,)) for entry in entries)
    return tuple(dict.fromkeys(domain for domains in expanded for domain in domains))


def with_bonus(credibility: Credibility, url: str) -> Credibility:
    """Add the bonus of the publisher's preset. It never revives satire or a blocked source."""
    for name, bonus in settings.VERIFACT_PRESET_BONUS.items():
        if bonus and credibility.can_decide and is_within(url, PRESETS[name]):
            return replace(
                credibility,
                weight=round(credibility.weight + bonus, 3),
                reasons=(*credibility.reasons, f"The {name.title()} preset adds {bonus:g}."),
            )
    return credibility
