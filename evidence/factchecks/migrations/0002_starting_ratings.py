import tomllib
from pathlib import Path
from typing import Any

from django.db import migrations

WORDS = Path(__file__).parents[1] / "rating_words.toml"


def seed(apps: Any, schema_editor: Any) -> None:
    phrase_model = apps.get_model("factchecks", "RatingPhrase")
    phrase_model.objects.using(schema_editor.connection.alias).bulk_create(
        phrase_model(phrase=phrase.strip(), meaning=meaning, language=language)
        for language, meanings in tomllib.loads(WORDS.read_text(encoding="utf-8")).items()
        for meaning, phrases in meanings.items()
        for phrase in phrases.split(",")
    )


class Migration(migrations.Migration):
    dependencies = [("factchecks", "0001_initial")]
    operations = [migrations.RunPython(seed)]
