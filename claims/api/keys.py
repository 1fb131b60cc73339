"""Issue, recognise, meter and end partners' keys."""

import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import audit, ratelimit
from accounts.models import Actor, Partner
from claims.api.errors import UnauthenticatedError
from claims.api.models import ApiKey, Sandbox, Scope
from verifact.errors import ConflictError, InvalidInputError, RateLimitedError, TooLargeError
from verifact.nlp.text import digest

DEFAULT_OVERLAP = timedelta(hours=24)
_HINT_CHARACTERS = 16
_LAST_USE_PRECISION = timedelta(minutes=1)
_INHERITED = ("name", "is_test", "requests_per_minute", "checks_per_day", "lineage", "expires_at")


class QuotaError(RateLimitedError):
    code = "quota_exceeded"


@transaction.atomic
def issue_key(*, actor: Actor, key: ApiKey) -> str:
    """Store a new record, and return its key, which is not kept."""
    if not key.scopes or not set(key.scopes) <= set(Scope.values):
        raise InvalidInputError(f"Choose scopes from {', '.join(Scope.values)}.", field="scopes")
    partner = key.partner
    # With 256 random bits there is nothing to guess, so a quick hash is enough.
    secret = f"vf_{'test' if key.is_test else 'live'}_{secrets.token_hex(32)}"
    key.digest, key.hint = digest(secret), secret[:_HINT_CHARACTERS]
    try:
        key.full_clean()
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise InvalidInputError(f"{field}: {messages[0]}", field=field) from error
    if key.is_test and not Sandbox.objects.filter(partner=partner).exists():
        name = f"{partner.name[:180]} (test {partner.public_id[:8]})"
        Sandbox.objects.create(partner=partner, stand_in=Partner.objects.create(name=name))
    key.save()
    audit.record(actor, "api_key.issued", key, partner=partner.name, scopes=key.scopes)
    return secret


@transaction.atomic
def rotate_key(
    *, actor: Actor, key: ApiKey, overlap: timedelta = DEFAULT_OVERLAP
) -> tuple[ApiKey, str]:
    """A replacement on the same terms. The old key works until the overlap ends."""
    if key.state != "active":
        raise ConflictError(f"The key {key.hint}… is {key.state}. Issue a new one instead.")
    terms = {name: getattr(key, name) for name in _INHERITED}
    successor = ApiKey(partner=key.partner, scopes=key.scopes, **terms)
    secret = issue_key(actor=actor, key=successor)
    ends_at = timezone.now() + overlap
    key.expires_at = min(ends_at, key.expires_at or ends_at)
    key.save(update_fields=["expires_at"])
    audit.record(actor, "api_key.rotated", key, until=key.expires_at)
    return successor, secret


@transaction.atomic
def revoke_key(*, actor: Actor, key: ApiKey) -> None:
    if key.revoked_at is None:
        key.revoked_at = timezone.now()
        key.save(update_fields=["revoked_at"])
        audit.record(actor, "api_key.revoked", key)


def recognise(secret: str) -> ApiKey:
    keys = ApiKey.objects.select_related("partner__sandbox__stand_in")
    key = keys.filter(digest=digest(secret)).first()
    if key is None:
        raise UnauthenticatedError("This key is not known.")
    if key.state != "active":
        raise UnauthenticatedError(f"This key is {key.state}.")
    return key


def count_request(key: ApiKey) -> None:
    ratelimit.spend(f"requests:{key.lineage}", ratelimit.Allowance(key.requests_per_minute, 60))
    now = timezone.now()
    if key.last_used_at is None or now - key.last_used_at > _LAST_USE_PRECISION:
        ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)


def count_checks(key: ApiKey, checks: int = 1) -> None:
    """Call it in the transaction that makes the checks, so that a refusal costs nothing."""
    if checks > key.checks_per_day:
        raise TooLargeError(
            f"The batch has {checks:,} items, but the key's quota is {key.checks_per_day:,} a day.",
            field="items",
        )
    try:
        quota = ratelimit.Allowance(key.checks_per_day, 86_400)
        ratelimit.spend(f"checks:{key.lineage}", quota, cost=checks)
    except RateLimitedError as error:
        message = f"The key's quota of checks has too little left. {error.message}"
        raise QuotaError(message, retry_after=error.retry_after) from error
