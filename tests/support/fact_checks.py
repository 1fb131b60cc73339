"""Published fact checks for tests."""

import io
import json

from accounts.models import OPERATOR
from evidence.factchecks.importing import import_checks


def claim_review(claim="The moon is made of cheese.", rating="False", **more):
    return {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "claimReviewed": claim,
        "reviewRating": {"@type": "Rating", "alternateName": rating},
        **more,
    }


def script(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return f'<script type="application/ld+json">{text}</script>'


def import_text(content, encoding="utf-8"):
    return import_checks(actor=OPERATOR, source=io.BytesIO(content.encode(encoding)))


def import_rows(*rows):
    return import_text("\n".join(map(json.dumps, rows)))
