"""The languages of the pages, and how claims in other languages than English are checked."""

from pathlib import Path

from verifact.settings import env

LANGUAGES = [("en", "English"), ("vi", "Tiếng Việt"), ("sv", "Svenska")]
LOCALE_PATHS = [Path(__file__).resolve().parent.parent / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 86400
LANGUAGE_COOKIE_SAMESITE = "Lax"

VERIFACT_MULTILINGUAL_HEADS = env.text("VERIFACT_MULTILINGUAL_HEADS")
VERIFACT_TRANSLATION_MODEL = env.text(
    "VERIFACT_TRANSLATION_MODEL", "Helsinki-NLP/opus-mt-{language}-en"
)
VERIFACT_PRESET_BONUS = {
    preset: env.number(f"VERIFACT_{preset.upper()}_BONUS", 0.0) for preset in ("vietnam", "sweden")
}
