from claims.publishing.editions import publish
from tests.support.desk import acting, approved_revision
from verifact.copying import every_table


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


def tables_holding(words):
    def plain(value):
        return bytes(value) if isinstance(value, memoryview) else value

    return [
        model._meta.label
        for model in every_table()
        if any(words in str(list(map(plain, row))) for row in model._base_manager.values_list())
    ]
