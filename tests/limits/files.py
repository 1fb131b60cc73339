"""Files, whichever command or page reads them."""

import io
import json
import os
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile

from claims.evaluation import examples
from claims.publishing import auditing
from claims.publishing.bundles import bundle_of
from evidence.factchecks import claimreview, markup
from evidence.factchecks import files as reviews
from evidence.library import files as documents
from evidence.library.admin import MAX_UPLOAD_BYTES, UploadForm
from sources.ratings import list_files
from sources.reading import markdown, pdf
from tests.limits.registry import MEGABYTE, limit, words
from tests.support.fact_checks import claim_review, script
from tests.support.records import stored_verdict
from tests.support.web.pdf import pdf_of
from verifact.errors import VeriFactError
from verifact.files import json_stream, streams, tables
from verifact.files.rows import BadRow, Column, read_rows

TEXT = "The harbour was dredged to nine metres in the spring."


def first_row(source):
    row = next(read_rows(source, [Column("claim", required=True)]))
    if isinstance(row, BadRow):
        raise VeriFactError(row.message)
    assert row.text("claim")


def stream_of(text):
    return io.BytesIO(text.encode())


def sparse(path, start, size):
    path.write_bytes(start)
    os.truncate(path, size)
    return path


def word_file(*, unpacked=0, xml=0):
    """Padded to that size: with a picture, or with empty paragraphs, the costliest XML."""
    import docx

    document = docx.Document()
    document.add_paragraph(TEXT)
    document.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "thumb" not in name}
        parts["docProps/thumbnail.jpeg"] = b""
    held, padded = sum(map(len, parts.values())), io.BytesIO()
    with zipfile.ZipFile(padded, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            with archive.open(name, "w", force_zip64=True) as member:
                start, body, end = data.partition(b"<w:body>")
                member.write(start + body)
                if xml and body:
                    pad(member, b"<w:p/>", xml - held)
                elif unpacked and not data:
                    pad(member, b"0", unpacked - held)
                member.write(end)
    return padded


def pad(stream, unit, size):
    piece = unit * MEGABYTE
    for _ in range(size // len(piece)):
        stream.write(piece)
    rest = size % len(piece)
    stream.write((unit * (rest // len(unit))).ljust(rest))


@limit("A file of rows, or a ClaimReview feed", streams.MAX_FILE_BYTES, "MB")
def _(size, tmp_path):
    first_row(sparse(tmp_path / "rows.csv", f"claim\n{TEXT}\n".encode() * 20_000, size))


@limit(
    "A row, or an entry of a feed", json_stream.MAX_ROW_CHARACTERS, "characters", far=5, slow="far"
)
def _(size):
    first_row(stream_of('{"claim": "'.ljust(size - 2, "a") + '"}\n'))


@limit("Nesting in a JSON file", json_stream.MAX_DEPTH, "levels", far=10_000)
def _(size):
    inner = size - 2
    first_row(stream_of(f'[{{"claim": "[", "more": {"[" * inner}{"]" * inner}}}]'))


@limit("Columns of a table", tables.MAX_COLUMNS)
def _(size):
    first_row(stream_of(",".join(["claim", *map(str, range(size - 1))]) + f"\n{TEXT}"))


@limit("Rows down to a table's header", tables.MAX_ROWS_ABOVE_HEADER)
def _(size):
    first_row(stream_of("A title\n" * (size - 1) + f"claim\n{TEXT}"))


@limit("A document", documents.MAX_DOCUMENT_BYTES, "MB", slow="at")
def _(size, tmp_path):
    documents.read_document(sparse(tmp_path / "report.pdf", pdf_of([TEXT]), size))


@limit("A document's text", documents.MAX_DOCUMENT_CHARACTERS, "characters", far=20, slow="far")
def _(size):
    documents.read_document(stream_of(words(size)), name="report.txt")


@limit("A Markdown file", markdown.MAX_CHARACTERS, "characters", far=20, slow="at far")
def _(size):
    text = (f"- {TEXT}\n" * (size // len(TEXT)))[:size]
    documents.read_document(stream_of(text), name="report.md")


@limit("A PDF", pdf.MAX_PAGES, "pages", far=10, slow="at far")
def _(size):
    pdf.read_pdf(pdf_of(*[[TEXT]] * size))


@limit(
    "An xlsx or Word file, unpacked", streams.MAX_UNPACKED_BYTES, "MB", far=3, slow="at past far"
)
def _(size):
    documents.read_document(word_file(unpacked=size), name="report.docx")


@limit("Its XML, without a workbook's cells", streams.MAX_XML_BYTES, "MB", far=15, slow="at far")
def _(size):
    documents.read_document(word_file(xml=size), name="report.docx")


@limit("An upload to the library", MAX_UPLOAD_BYTES, "MB", far=10, says="verifact ingest")
def _(size):
    form = UploadForm({"visibility": "desk"}, {"file": SimpleUploadedFile("a.txt", bytes(size))})
    if not form.is_valid():
        raise VeriFactError(form.errors.as_text())


@limit("A saved page with ClaimReview", reviews.MAX_PAGE_BYTES, "MB", slow="at")
def _(size, tmp_path):
    page = sparse(tmp_path / "page.html", f"<html>{script(claim_review())}".encode(), size)
    if size <= reviews.MAX_PAGE_BYTES:
        page.write_text(f"<html>{script(claim_review())}{f'<p>{TEXT}' * (size // 50)}"[:size])
    assert len(list(reviews.read_reviews(page))) == 1


@limit("Reviews on a page", markup.MAX_REVIEWS_A_PAGE, far=10, cuts=True)
def _(size):
    return len(markup.reviews_in_page(script([claim_review(f"Claim {n}") for n in range(size)])))


@limit("A field of a ClaimReview", claimreview.MAX_FIELD_CHARACTERS, "characters", cuts=True)
def _(size):
    (review,) = reviews.read_reviews(stream_of(json.dumps(claim_review("a" * size))))
    return len(review.claim)


@limit("Broken JSON-LD that is mended", markup.MAX_REPAIRED_CHARACTERS, "characters", says="no C")
def _(size):
    broken = json.dumps(claim_review())[:-1].ljust(size - 2) + ",}"
    list(reviews.read_reviews(stream_of(f"<html>{script(broken)}")))


@limit("A credibility list", list_files.MAX_BYTES, "MB", slow="at")
def _(size, db, tmp_path):
    path = sparse(tmp_path / "list.csv", b"", size)
    if size <= list_files.MAX_BYTES:
        row = "example.org,1,".ljust(1023) + "\n"
        path.write_text("domain,score,notes".ljust(1023) + "\n" + row * (size // 1024 - 1))
    with path.open("rb") as stream:
        list_files.read_list(stream, file_name=path.name, name="A list")


@limit("Rows of a credibility list", list_files.MAX_ROWS, far=8, slow="at past far")
def _(size, db):
    rows = "".join(f"site{number}.org,0.5\n" for number in range(size))
    found = list_files.read_list(stream_of(f"domain,score\n{rows}"), file_name="a.csv", name="A")
    assert len(found.scored) == size


@limit("Rows of a file to evaluate", examples.MAX_ROWS, slow="at past far")
def _(size, tmp_path):
    (path := tmp_path / "rows.csv").write_text("claim,label\n" + "It opened.,true\n" * size)
    assert len(examples.read_examples(path).examples) == size


@limit("A proof bundle", auditing.MAX_BYTES, "MB", far=2, slow="at", needs_models=True)
def _(size, db):
    is_read = size <= auditing.MAX_BYTES
    data = json.dumps(bundle_of(stored_verdict())).encode().ljust(size) if is_read else bytes(size)
    bundle = auditing.read_bundle(data, "proof.json")
    assert not auditing.audit_bundle(bundle, key=bundle["public_key"]).problems
