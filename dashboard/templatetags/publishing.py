"""What the review page and a check's page show of publishing."""

from typing import Any

from django import template
from django.db.models import Count, F, QuerySet

from claims.editorial.models import Ticket
from claims.models import Claim
from claims.publishing.feedback import feedback_on
from claims.publishing.models import Alert, Feedback, Publication
from claims.publishing.public import publication_on

register = template.Library()

MOST_MESSAGES = 30

register.simple_tag(publication_on)


@register.simple_tag
def publishing_of(claim: Claim) -> dict[str, Any]:
    feedback = feedback_on(claim)
    written = feedback.exclude(status=Feedback.Status.NOTED, answered_at=None)
    return {
        "publication": Publication.objects.filter(claim=claim).select_related("current").first(),
        "votes": dict(feedback.order_by().values_list("kind").annotate(Count("pk"))),
        "messages": written.order_by(F("answered_at").desc(nulls_first=True), "-id")[
            :MOST_MESSAGES
        ],
    }


@register.simple_tag
def open_alerts(ticket: Ticket) -> QuerySet[Alert]:
    """Those raised since the check last came back to the queue."""
    alerts = Alert.objects.filter(edition__publication__claim=ticket.claim_id)
    return alerts.filter(raised_at__gte=ticket.entered_at) if ticket.is_open else alerts.none()
