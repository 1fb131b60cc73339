from typing import Any

from django.db import migrations

from sources.ratings.starting_list import starting_publishers

TIERS = [
    (
        "top",
        "Wire service or fact-checker",
        1.5,
        "Verifies before publishing, and corrects openly.",
    ),
    ("official", "Official or academic", 1.4, "Public bodies, universities and journals."),
    ("major", "Major outlet", 1.3, "An established newsroom with a corrections policy."),
    ("ordinary", "Ordinary", 1.0, "Known, and counted no more and no less than an unrated site."),
    ("unrated", "Unrated", 1.0, "The desk has not rated this source."),
    ("weak", "Weak record", 0.5, "Often wrong, not independent, or unedited."),
    ("social", "Social or user-generated", 0.4, "Anyone can post, and no editor checks it."),
    ("none", "No weight", 0.0, "Satire and blocked sites. They never decide a verdict."),
]


def seed(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    tiers = {
        slug: apps.get_model("sources", "Tier")
        .objects.using(alias)
        .create(slug=slug, name=name, weight=weight, description=description)
        for slug, name, weight, description in TIERS
    }
    publisher = apps.get_model("sources", "Publisher")
    publisher.objects.using(alias).bulk_create(
        publisher(**values | {"tier": tiers[values["tier"]], "origin": "starter"})
        for values in starting_publishers()
    )


class Migration(migrations.Migration):
    dependencies = [("sources", "0001_initial")]
    operations = [migrations.RunPython(seed)]
