"""The desk's rules and its rating scale."""

from django.db import transaction

from accounts import audit
from accounts.models import Actor, Role
from claims.editorial import tickets
from claims.editorial.models import BlindDecision, DeskRules, Rating, Revision
from claims.types import Label
from verifact.errors import ConflictError, InvalidInputError
from verifact.nlp.text import one_line

MAX_RATING_CHARACTERS = 60


@transaction.atomic
def set_rules(
    *, actor: Actor, needs_second_editor: bool, needs_two_sources: bool, blind_percent: int
) -> None:
    tickets.member(actor, Role.ADMIN)
    if not 0 <= blind_percent <= 100:
        raise InvalidInputError("The blind sample is from 0 to 100 per cent.")
    values = {
        "needs_second_editor": needs_second_editor,
        "needs_two_sources": needs_two_sources,
        "blind_percent": blind_percent,
    }
    DeskRules.objects.update_or_create(pk=1, defaults=values)
    audit.record(actor, "rules.changed", None, reason="", **values)


def is_in_use(rating: Rating) -> bool:
    """Whether a decision rests on its wording and label."""
    decided = Revision.objects.filter(rating=rating).exclude(state=Revision.State.DRAFT)
    return decided.exists() or BlindDecision.objects.filter(rating=rating).exists()


@transaction.atomic
def save_rating(
    *,
    actor: Actor,
    rating: Rating | None,
    name: str,
    label: str,
    definition: str,
    position: int,
    is_active: bool = True,
) -> Rating:
    tickets.member(actor, Role.ADMIN)
    name = one_line(tickets.clean_text(name, "rating's name", most=MAX_RATING_CHARACTERS))
    if label not in list(Label):
        raise InvalidInputError(f"The label must be one of {', '.join(Label)}.", field="label")
    if rating and (name, label) != (rating.name, rating.label) and is_in_use(rating):
        raise ConflictError(
            f"Decisions already rest on “{rating}”, so its wording and label are fixed. "
            "Retire it and add another."
        )
    others = Rating.objects.exclude(pk=rating.pk if rating else 0)
    if others.filter(name__iexact=name).exists():
        raise ConflictError(f"The scale already has a rating called “{name}”.")
    if not is_active and not others.filter(is_active=True).exists():
        raise ConflictError("The scale needs at least one rating.")
    action, rating = ("rating.changed" if rating else "rating.added"), rating or Rating()
    rating.name, rating.label, rating.position, rating.is_active = name, label, position, is_active
    rating.definition = tickets.clean_text(definition, "definition")
    rating.save()
    audit.record(
        actor, action, rating, name=name, label=label, definition=definition, active=is_active
    )
    return rating
