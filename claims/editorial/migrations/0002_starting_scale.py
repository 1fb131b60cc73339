from typing import Any

from django.db import migrations

SCALE = [
    ("True", "supported", "The evidence bears the claim out, and nothing that matters is missing."),
    ("Mostly true", "supported", "The main point holds, but a detail is wrong or needs context."),
    (
        "Misleading",
        "conflicting",
        "It mixes truth and error, or leaves out what changes its meaning.",
    ),
    ("Mostly false", "refuted", "The main point is wrong, though some detail is right."),
    ("False", "refuted", "The evidence contradicts the claim."),
    ("Unproven", "not_enough_evidence", "The evidence that can be had does not settle the claim."),
]


def add_scale(apps: Any, schema_editor: Any) -> None:
    rating = apps.get_model("editorial", "Rating")
    for position, (name, label, definition) in enumerate(SCALE, start=1):
        rating.objects.create(name=name, label=label, definition=definition, position=position)


class Migration(migrations.Migration):
    dependencies = [("editorial", "0001_initial")]

    operations = [migrations.RunPython(add_scale, migrations.RunPython.noop)]
