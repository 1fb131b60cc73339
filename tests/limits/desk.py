"""What the desk's people, and its readers, type and upload."""

import io

from PIL import Image

from accounts.models import OPERATOR
from claims.editorial import additions, queue, rewording, search, tickets, triage, writing
from claims.publishing import feedback, profile
from claims.sent import Sent
from claims.services.submissions import submit
from dashboard.desk.forms import MAX_BULK
from tests.limits.registry import accepted, limit, words
from tests.support.desk import READER, acting


@limit("A headline", writing.MAX_HEADLINE_CHARACTERS, "characters")
def _(size):
    writing.Writeup(headline=words(size)).cleaned()


@limit("A write-up's body", writing.MAX_BODY_CHARACTERS, "characters")
def _(size):
    writing.Writeup(body=words(size)).cleaned()


@limit("A note or a reason", tickets.MAX_REASON_CHARACTERS, "characters")
def _(size, db, checker, claim):
    triage.add_note(actor=acting(checker), claim=claim, text=words(size))


@limit(
    "A quote, or a screenshot's words",
    additions.MAX_QUOTE_CHARACTERS,
    "characters",
    slow="at",
    needs_models=True,
)
def _(size, db, checker, claim):
    additions.add_quote(actor=acting(checker), claim=claim, text=words(size), title="A letter")


@limit(
    "A file or screenshot as evidence",
    additions.MAX_FILE_BYTES,
    "MB",
    far=10,
    slow="at far",
    needs_models=True,
)
def _(size, db, checker, claim):
    data = b"GIF89a".ljust(size)
    additions.add_screenshot(actor=acting(checker), claim=claim, data=data, text="It opened.")


@limit("Parts of a split claim", rewording.MAX_PARTS, slow="at")
def _(size, db, checker, claim):
    parts = [f"Span {number} opened." for number in range(size)]
    rewording.split(actor=acting(checker), claim=claim, parts=parts)


@limit("Claims changed at once", MAX_BULK, far=4)
def _(size, db, client, checker, claim):
    client.force_login(checker)
    accepted(client.post("/desk/bulk/", {"action": "take", "claim": [claim.public_id] * size}))


@limit("A person's saved views", queue.MAX_SAVED_VIEWS, far=0)
def _(size, db, checker):
    for number in range(size):
        queue.save_view(actor=acting(checker), name=f"View {number}", query="")


@limit("Pages of a list on the desk", queue.MAX_PAGE)
def _(size, db, client, checker):
    client.force_login(checker)
    accepted(client.get("/desk/", {"page": size}))


@limit("Matches of a search on the desk", search.MAX_MATCHES, far=0, slow="at past", cuts=True)
def _(size, db):
    for number in range(size):
        submit(actor=OPERATOR, sent=Sent(claim=f"Bridge {number} opened."))
    return len(search.matching_claims("bridge"))


@limit("The desk's logo", profile.MAX_LOGO_PIXELS, "pixels", far=3, slow="at far")
def _(size, db, desk_admin):
    Image.new("1", (5000, -(-size // 5000))).save(logo := io.BytesIO(), "PNG")
    profile.set_profile(actor=acting(desk_admin), name="The desk", about="", logo=logo)


@limit("A reader's comment", feedback.MAX_COMMENT_CHARACTERS, "characters")
def _(size, db, claim):
    feedback.submit_feedback(actor=READER, claim=claim, kind="disagree", comment=words(size))
