from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from rich.table import Table

from accounts import audit
from accounts.commands import DeskCommand
from accounts.models import OPERATOR, Partner
from claims.api import keys
from claims.api.models import ApiKey, Scope
from verifact.errors import InvalidInputError
from verifact.nlp.text import digest, one_line

MAX_NAME_CHARACTERS = 200
MAX_OVERLAP_HOURS = 24 * 90


class Command(DeskCommand):
    help = "Create, list, rotate and revoke partners' API keys."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        create = actions.add_parser("create", help="Print a new key. It is not shown again.")
        create.add_argument("partner", help="The partner's name. A new name adds a partner.")
        create.add_argument("--name", default="", help="What the key is used for.")
        create.add_argument("--scopes", default=",".join(Scope.values), help="(%(default)s)")
        create.add_argument("--test", action="store_true", help="Get fixed, marked results.")
        for limit in ("requests_per_minute", "checks_per_day"):
            default, flag = getattr(ApiKey(), limit), f"--{limit.replace('_', '-')}"
            create.add_argument(flag, type=int, default=default, metavar="N", help="(%(default)s)")
        listing = actions.add_parser("list", help="Show every key's hint and state.")
        rotate = actions.add_parser("rotate", help="Print a replacement for a key.")
        rotate.add_argument(
            "--overlap-hours", type=float, default=24, help="How long the old key lasts (24)."
        )
        revoke = actions.add_parser("revoke", help="End a key at once.")
        for action in (rotate, revoke):
            action.add_argument("key", help="The key, or its hint as `list` shows it.")
        for action in (create, listing, rotate, revoke):
            action.add_argument("--json", action="store_true", help="One JSON object a key.")

    def handle(self, *, action: str, json: bool, **options: Any) -> None:
        if action == "list":
            self._list(as_json=json)
            return
        secret = None
        if action == "create":
            key, secret = _create(**options)
        elif action == "rotate":
            key, secret = _rotate(_named(options["key"]), options["overlap_hours"])
        else:
            keys.revoke_key(actor=OPERATOR, key=(key := _named(options["key"])))
        if json:
            self.emit(_described(key) | ({"key": secret} if secret else {}))
        elif secret:
            self.messages.print(f"A key for {key.partner}. Copy it now: it is not shown again.")
            self.stdout.write(secret)
        else:
            self.messages.print(f"{key} is revoked.")

    def _list(self, *, as_json: bool) -> None:
        table = Table("Key", "Partner", "Name", "State", "Scopes", box=None)
        table.columns[0].no_wrap = True
        for key in ApiKey.objects.select_related("partner").order_by("partner__name", "id"):
            table.add_row(key.hint, key.partner.name, key.name, key.state, ", ".join(key.scopes))
            if as_json:
                self.emit(_described(key))
        if not as_json:
            self.console.print(table if table.rows else "There are no keys yet.")


@transaction.atomic
def _create(*, partner: str, name: str, scopes: str, **options: Any) -> tuple[ApiKey, str]:
    partner = one_line(partner)
    if not 0 < len(partner) <= MAX_NAME_CHARACTERS:
        raise InvalidInputError(f"A partner's name has 1 to {MAX_NAME_CHARACTERS} characters.")
    owner, is_new = Partner.objects.get_or_create(name__iexact=partner, defaults={"name": partner})
    if is_new:
        audit.record(OPERATOR, "partner.added", owner, name=partner)
    key = ApiKey(
        partner=owner,
        name=one_line(name),
        scopes=scopes.replace(",", " ").split(),
        is_test=options["test"],
        requests_per_minute=options["requests_per_minute"],
        checks_per_day=options["checks_per_day"],
    )
    return key, keys.issue_key(actor=OPERATOR, key=key)


def _rotate(key: ApiKey, hours: float) -> tuple[ApiKey, str]:
    if not 0 <= hours <= MAX_OVERLAP_HOURS:
        raise InvalidInputError(f"--overlap-hours must be from 0 to {MAX_OVERLAP_HOURS:,}.")
    return keys.rotate_key(actor=OPERATOR, key=key, overlap=timedelta(hours=hours))


def _named(name: str) -> ApiKey:
    name = one_line(name).removesuffix("…")
    found = list(ApiKey.objects.filter(Q(hint=name) | Q(digest=digest(name))))
    if len(found) != 1:
        raise InvalidInputError("That names no single key. See: verifact api-key list")
    return found[0]


def _described(key: ApiKey) -> dict[str, Any]:
    terms = ("hint", "name", "state", "scopes", "is_test", "requests_per_minute", "checks_per_day")
    expiry = key.expires_at and key.expires_at.isoformat()
    return {
        "partner": key.partner.name,
        **{t: getattr(key, t) for t in terms},
        "expires_at": expiry,
    }
