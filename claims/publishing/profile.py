"""The desk's name, logo and account of itself."""

import io
from typing import IO

from django.db import transaction
from PIL import Image

from accounts import audit
from accounts.models import Actor, Role
from claims.editorial import tickets
from claims.publishing.models import DeskProfile
from verifact.errors import InvalidInputError, TooLargeError
from verifact.nlp.text import one_line

MAX_LOGO_PIXELS = 25_000_000
STORED_LOGO_SIZE = (480, 120)


@transaction.atomic
def set_profile(
    *, actor: Actor, name: str, about: str, logo: IO[bytes] | None = None, remove_logo: bool = False
) -> None:
    tickets.member(actor, Role.ADMIN)
    profile = DeskProfile.current()
    profile.name = one_line(tickets.clean_text(name, "name", most=80))
    profile.about = tickets.clean_text(about, "description", required=False, most=10_000)
    if logo or remove_logo:
        profile.logo = _as_png(logo) if logo else b""
    profile.save()
    audit.record(actor, "profile.changed", name=profile.name)


def _as_png(file: IO[bytes]) -> bytes:
    """Drawn afresh, so that nothing but pixels is ever served."""
    content = io.BytesIO()
    try:
        with Image.open(file, formats=["PNG", "JPEG", "WEBP", "GIF"]) as picture:
            if picture.width * picture.height > MAX_LOGO_PIXELS:
                raise TooLargeError(f"The logo has more than {MAX_LOGO_PIXELS:,} pixels.")
            picture.thumbnail(STORED_LOGO_SIZE)
            picture.convert("RGBA").save(content, "PNG")
    except (OSError, Image.DecompressionBombError) as error:
        raise InvalidInputError("The logo must be a PNG, JPEG, WebP or GIF picture.") from error
    return content.getvalue()
