"""Mail, as plain text, when the settings name a server. A failure to send stops nothing."""

import logging

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction

from claims.editorial.merging import family_of
from claims.publishing.models import DeskProfile, Edition, Feedback, absolute
from verifact.nlp.text import one_line

logger = logging.getLogger(__name__)


def tell_of_appeal(appeal: Feedback) -> None:
    if appeal.assignee:
        address = absolute("desk:review", appeal.claim.public_id)
        text = f"An appeal is yours to answer by {appeal.due_on}.\n\n{address}"
        _send(appeal.assignee.email, "An appeal to answer", text)


def tell_of_outcome(feedback: Feedback) -> None:
    text = f"{feedback.get_status_display()}.\n\n{feedback.outcome}\n\n{feedback.tracking_url}"
    _send(feedback.email, "We have answered your feedback", text)


def tell_of_change(edition: Edition) -> None:
    """To the readers who wrote about this check and left an address."""
    publication = edition.publication
    written = Feedback.objects.filter(claim__in=family_of(publication.claim))
    for address, tracking_id in dict(written.values_list("email", "public_id")).items():
        erase = f"To erase your address: {absolute('public:tracking', tracking_id)}"
        text = f"{edition.note}\n\n{publication.url}\n\n{erase}"
        _send(address, f"{edition.get_kind_display()}: {edition.headline}", text)


def _send(address: str, subject: str, text: str) -> None:
    if not address or not settings.VERIFACT_SENDS_MAIL:
        return
    subject = one_line(f"[{DeskProfile.current().name}] {subject}")

    def deliver() -> None:
        try:
            send_mail(subject, text, None, [address])
        except (OSError, ValueError) as error:
            # The error's own text may hold the reader's address.
            logger.warning("A mail could not be sent: %s", type(error).__name__)

    transaction.on_commit(deliver)
