import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import OPERATOR, Actor, Channel, Visibility
from evidence.index import service as index
from evidence.library import ingest as ingesting
from evidence.library.ingest import Ingestion
from evidence.library.models import LibraryDocument
from evidence.library.sample import install_sample_once
from evidence.library.search import as_sources, search_library
from evidence.library.shelving import cut_passages, withdraw
from evidence.models import Snapshot
from verifact.errors import InvalidInputError, NotAllowedError
from verifact.nlp.text import normalise

pytestmark = pytest.mark.django_db

PAGE = "https://town.example/bridge"
OLD = "The harbour bridge carries six lanes of traffic and two railway tracks."
NEW = "The harbour bridge carries eight lanes of traffic and two railway tracks."
OTHER = "Painting the bridge takes ten years."


def ingest(*targets, visibility=None, problems=None):
    problems = [] if problems is None else problems
    ingestion = Ingestion(OPERATOR, visibility, on_problem=problems.append)
    for target in targets:
        ingestion.add(str(target))
    return ingestion.finish()


def searchable(query="bridge"):
    hits = index.search(["library", "library:desk"], query, by_meaning=False)
    return {hit.text.rpartition(": ")[2] for hit in hits}


@pytest.fixture
def write(tmp_path):
    def write(name, *texts, **fields):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        rows = [json.dumps({"text": text, **fields}) for text in texts]
        path.write_text("\n".join(rows if name.endswith(".jsonl") else texts))
        return path

    return write


def test_ingesting_again_or_a_copy_adds_nothing(write, tmp_path):
    write("a.txt", OLD)
    write("inner/rows.jsonl", OTHER, OTHER)
    assert ingest(tmp_path).added == 2
    write("copy of a.txt", OLD)
    again = ingest(tmp_path)
    assert (again.added, again.replaced, Snapshot.objects.count()) == (0, 0, 2)
    assert searchable() == {OLD, OTHER}


def test_a_changed_file_replaces_its_snapshot_and_can_change_back(write):
    ingest(write("a.txt", OLD))
    assert ingest(write("a.txt", OTHER)).replaced == 1
    assert (searchable(), Snapshot.objects.count()) == ({OTHER}, 2)
    ingest(write("a.txt", OLD))
    assert (searchable(), Snapshot.objects.count()) == ({OLD}, 2)


@pytest.mark.parametrize("fields", [{"url": PAGE}, {"title": "Bridge"}, {}])
def test_rows_that_share_a_name_are_all_kept_until_one_changes(write, fields):
    ingest(write("rows.jsonl", OLD, OTHER, **fields))
    assert searchable() == {OLD, OTHER}
    assert ingest(write("rows.jsonl", NEW, OTHER, **fields)).replaced == 1
    assert searchable() == {NEW, OTHER}


def test_another_file_adds_to_a_page_and_replaces_only_what_it_rewords(write):
    ingest(write("first.jsonl", OLD, url=PAGE))
    ingest(write("second.jsonl", OTHER, url=PAGE))
    assert searchable() == {OLD, OTHER}
    ingest(write("third.jsonl", NEW, url=PAGE))
    assert searchable() == {NEW, OTHER}


def test_rows_that_leave_a_file_stay_in_the_library(write):
    ingest(write("export.jsonl", OLD, url=PAGE))
    ingest(write("export.jsonl", OTHER, url=f"{PAGE}/paint"))
    assert searchable() == {OLD, OTHER}


def test_an_interrupted_run_resumes(write, monkeypatch):
    ingest(write("rows.jsonl", OLD, url=PAGE))
    path = write("rows.jsonl", NEW, OTHER, url=PAGE)
    shelve = ingesting.shelve

    def interrupt_at_the_second(documents):
        if documents[0].snapshot.text == OTHER:
            raise KeyboardInterrupt
        shelve(documents)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ingesting, "_BATCH_DOCUMENTS", 1)
        patch.setattr(ingesting, "shelve", interrupt_at_the_second)
        ingest(path)
    tally = ingest(path)
    assert (tally.added, tally.unchanged, tally.replaced) == (1, 1, 1)
    assert searchable() == {NEW, OTHER}


def test_what_cannot_be_read_is_named_and_the_rest_goes_in(write, tmp_path):
    write("broken.docx", "not Word")
    write("photo.png", "x")
    write(".hidden.txt", NEW)
    write("rows.jsonl", "", OTHER)
    write("z.txt", OLD)
    problems = []
    tally = ingest(tmp_path, tmp_path / "absent.txt", problems=problems)
    assert (tally.added, tally.failed, tally.skipped) == (2, 3, 1)
    named = ["broken.docx", "photo.png", "rows.jsonl: Row 1", "absent.txt"]
    assert all(name in problem for name, problem in zip(named, problems, strict=True))


def test_a_page_is_fetched_and_replaced_when_it_changes(web):
    web.use("searxng")
    page = web.add_page("/bridge", text=OLD, title="Bridge")
    ingest(page.url)
    page.write(NEW)
    assert ingest(page.url).replaced == 1
    assert NEW in LibraryDocument.objects.current().get(snapshot__url=page.url).snapshot.text


def test_a_withdrawn_document_stays_out_until_it_is_restored(write):
    path = write("a.txt", OLD)
    ingest(path, write("b.txt", OTHER))
    call_command("library", "withdraw", str(path))
    assert ingest(path).still_withdrawn == 1
    assert searchable() == {OTHER}
    call_command("library", "restore", Snapshot.objects.get(text=OLD).public_id[:12])
    assert searchable() == {OLD, OTHER}
    with pytest.raises(InvalidInputError, match="No document"):
        call_command("library", "withdraw", "nothing.txt")


def test_only_editors_change_the_library(checker, partner):
    for actor in (Actor(Channel.PAGE, checker), Actor(Channel.API, partner=partner)):
        with pytest.raises(NotAllowedError):
            withdraw(actor=actor, documents=[])


def test_a_removed_sample_does_not_come_back_unasked(capsys):
    assert install_sample_once()
    call_command("library", "list", "--json")
    listed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert {each["language"] for each in listed} == {"en", "sv", "vi"}
    marks = {"en": "(sample)", "sv": "(exempel)", "vi": "(mẫu)"}
    assert all(each["title"].endswith(marks[each["language"]]) for each in listed)
    assert not any(each["url"] for each in listed)
    call_command("library", "remove-sample")
    assert (
        install_sample_once(),
        LibraryDocument.objects.current().count(),
        searchable("Eiffel"),
    ) == (
        False,
        0,
        set(),
    )
    call_command("library", "add-sample")
    assert LibraryDocument.objects.current().count() == len(listed)


@given(st.lists(st.text(max_size=80) | st.sampled_from([OLD, "\n", "😀 e\u0301. "]), min_size=1))
def test_passages_are_ordered_spans_that_leave_no_word_out(parts):
    text = normalise(" ".join([*parts, OLD]) * 3)
    spans = cut_passages(Snapshot(text=text))
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert "".join("".join(text[a:b] for a, b in spans).split()) == "".join(text.split())


def test_an_editor_uploads_and_withdraws_in_the_admin(client, desk_admin):
    client.force_login(desk_admin)
    upload = SimpleUploadedFile("a.csv", f"text,date\n{OLD},\nBad,soon".encode())
    form = {"file": upload, "visibility": "desk"}
    page = client.post(reverse("admin:library_librarydocument_add"), form, follow=True)
    assert "Row 3: published" in page.text
    document = LibraryDocument.objects.get(snapshot__visibility="desk")
    assert (
        OLD in client.get(reverse("admin:library_librarydocument_change", args=[document.pk])).text
    )
    action = {"action": "withdraw_documents", "_selected_action": [document.pk]}
    client.post(reverse("admin:library_librarydocument_changelist"), action)
    assert searchable() == set()


@pytest.mark.models
def test_desk_documents_are_found_by_the_desk_alone_even_after_an_update(write, checker, partner):
    ingest(write("notes.txt", OLD), visibility=Visibility.DESK)
    ingest(write("notes.txt", NEW), write("public.txt", OTHER))

    def found_by(actor):
        sources = as_sources(search_library(actor=actor, query="How wide is the harbour bridge?"))
        return {source.text[slice(*span)] for source in sources for span in source.spans}

    assert found_by(Actor(Channel.PAGE, checker)) == {NEW, OTHER}
    assert found_by(Actor(Channel.PAGE)) == found_by(Actor(Channel.API, partner=partner)) == {OTHER}


@pytest.mark.models
def test_the_command_embeds_what_it_can_read_and_fails_for_the_rest(write, capsys):
    with pytest.raises(SystemExit, match="1"):
        call_command("ingest", str(write("a.txt", OLD)), "absent.pdf", "--json")
    output = capsys.readouterr()
    assert json.loads(output.out)["added"] == 1
    assert "absent.pdf" in output.err
    call_command("reindex")
    assert "Texts in it: 1." in capsys.readouterr().out
