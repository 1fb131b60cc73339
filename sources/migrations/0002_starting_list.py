from typing import Any

from django.db import migrations

TIERS = [
    (
        "top",
        "Wire service or fact-checker",
        1.5,
        "Verifies before publishing, and corrects openly.",
    ),
    ("official", "Official or academic", 1.4, "Public bodies, universities and journals."),
    ("major", "Major outlet", 1.3, "An established newsroom with a corrections policy."),
    ("unrated", "Unrated", 1.0, "The desk has not rated this source."),
    ("social", "Social or user-generated", 0.4, "Anyone can post, and no editor checks it."),
    ("none", "No weight", 0.0, "Satire and blocked sites. They never decide a verdict."),
]

PUBLISHERS = [
    ("Reuters", "reuters.com", "top", ["wire"]),
    ("Associated Press", "apnews.com", "top", ["wire"]),
    ("Snopes", "snopes.com", "top", ["fact_checker"]),
    ("PolitiFact", "politifact.com", "top", ["fact_checker"]),
    ("US government", ".gov", "official", ["official"]),
    ("US universities", ".edu", "official", []),
    ("BBC", "bbc.com", "major", []),
    ("Facebook", "facebook.com", "social", ["user_generated"]),
    ("The Onion", "theonion.com", "none", ["satire"]),
]


def seed(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    tiers = {
        slug: apps.get_model("sources", "Tier")
        .objects.using(alias)
        .create(slug=slug, name=name, weight=weight, description=description)
        for slug, name, weight, description in TIERS
    }
    for name, pattern, tier, flags in PUBLISHERS:
        apps.get_model("sources", "Publisher").objects.using(alias).create(
            name=name, pattern=pattern, tier=tiers[tier], flags=flags, origin="starter"
        )


class Migration(migrations.Migration):
    dependencies = [("sources", "0001_initial")]
    operations = [migrations.RunPython(seed)]
