from claims.publishing.editions import publish
from tests.support.desk import acting, approved_revision


def published(claim=None, *, author, approver, kind="", note="", **words):
    """The publication, after a first edition or, with a kind and a note, a later one."""
    revision = approved_revision(claim, author=author, approver=approver, **words)
    return publish(
        actor=acting(approver),
        claim=revision.claim,
        revision_number=revision.number,
        kind=kind,
        note=note,
    ).publication
