"""Switches that admins can throw without a restart."""

from accounts import audit
from accounts.models import Actor, Pause

CHECKING = "checking"
ANONYMOUS_INTAKE = "anonymous_intake"


def provider(name: str) -> str:
    """The name of the switch for one outside service."""
    return f"provider:{name}"


def is_paused(name: str) -> bool:
    return Pause.objects.filter(name=name).exists()


def set_paused(name: str, paused: bool, *, actor: Actor, reason: str = "") -> None:
    if paused:
        changed = Pause.objects.get_or_create(name=name)[1]
    else:
        changed = Pause.objects.filter(name=name).delete()[0] > 0
    if changed:
        audit.record(actor, "paused" if paused else "resumed", reason=reason, switch=name)
