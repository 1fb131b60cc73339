"""The audit log: one claim's history, and the page that shows all of it."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import OPERATOR, AuditEntry, Channel, Role, User
from accounts.requests import actor_of
from claims.editorial.models import Ticket
from claims.models import Claim, Verdict
from dashboard.access import requires
from dashboard.desk.forms import cleaned

PAGE_SIZE = 100
HISTORY_SIZE = 300

_CLAIM = Claim._meta.label_lower
_BULKY = {"models", "verdict", "source", "into", "out_of", "claim"}


@dataclass(frozen=True)
class Line:
    entry: AuditEntry
    claim: Claim | None = None
    verdict: Verdict | None = None

    @property
    def who(self) -> str:
        entry = self.entry
        nobody = {Channel.WORKER.value: "The machine", Channel.COMMAND.value: "A command"}
        return str(entry.user or entry.partner or nobody.get(entry.channel, "A reader"))

    @property
    def what(self) -> str:
        return self.entry.action.replace(".", " ").replace("_", " ").capitalize()

    @property
    def facts(self) -> str:
        """The details that are short enough to read in passing."""
        return "; ".join(
            f"{name.removeprefix('is_').replace('_', ' ')}: {_in_words(value)}"
            for name, value in self.entry.details.items()
            if name not in _BULKY
        )

    @property
    def is_cut(self) -> bool:
        return len(self.facts) > 300 or not _BULKY.isdisjoint(self.entry.details)


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "none" if value in ("", None) else str(value)


def history_of(ticket: Ticket) -> list[Line]:
    """The latest first. The audit page has any beyond HISTORY_SIZE."""
    entries = list(_entries().filter(_about(ticket.claim))[:HISTORY_SIZE])
    named = [] if ticket.is_blind else [entry.details.get("verdict") for entry in entries]
    suggested = ticket.claim.verdicts.filter(public_id__in=list(filter(None, named)))
    verdicts = {v.public_id: v for v in suggested.only("public_id", "claim", "label", "confidence")}
    return [Line(entry, verdict=verdicts.get(entry.details.get("verdict"))) for entry in entries]


class LogForm(forms.Form):
    action = forms.CharField(label="Action starts with", required=False, max_length=64)
    user = forms.ModelChoiceField(
        User.objects.order_by("username"), label="Person", required=False, empty_label="Anyone"
    )
    channel = forms.ChoiceField(choices=[("", "Any"), *Channel.choices], required=False)
    claim = forms.ModelChoiceField(
        Claim.objects.visible_to(OPERATOR),
        to_field_name="public_id",
        required=False,
        widget=forms.HiddenInput,
    )
    before = forms.IntegerField(min_value=1, max_value=2**63 - 1, required=False)


@requires(Role.EDITOR)
@require_safe
def audit_page(request: HttpRequest) -> HttpResponse:
    form = LogForm(request.GET)
    values = cleaned(form)
    lookups = {
        "action__startswith": values["action"].lower().replace(" ", "."),
        "user": values["user"],
        "channel": values["channel"],
        "pk__lt": values["before"],
    }
    found = _entries().filter(**{name: value for name, value in lookups.items() if value})
    if values["claim"]:
        found = found.filter(_about(values["claim"]))
    entries = list(found[: PAGE_SIZE + 1])
    about = {entry.pk: int(entry.target_id) for entry in entries if entry.target_type == _CLAIM}
    claims = Claim.objects.visible_to(actor_of(request)).in_bulk(about.values())
    context = {
        "form": form,
        "claim": values["claim"],
        "lines": [Line(e, claims.get(about.get(e.pk, 0))) for e in entries[:PAGE_SIZE]],
        "older_than": entries[PAGE_SIZE - 1].pk if len(entries) > PAGE_SIZE else None,
    }
    return render(request, "desk/audit.html", context)


def _entries() -> QuerySet[AuditEntry]:
    return AuditEntry.objects.select_related("user", "partner").order_by("-id")


def _about(claim: Claim) -> Q:
    return Q(target_type=_CLAIM, target_id=str(claim.pk))
