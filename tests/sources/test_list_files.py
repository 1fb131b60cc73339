import io
import json

import pytest

from accounts.models import OPERATOR
from sources.credibility import credibility_of
from sources.models import ListedRating, Publisher
from sources.ratings.changes import save_publisher
from sources.ratings.importing import import_list, plan_import
from sources.ratings.list_files import HEADER, ScoredRow, publisher_rows, read_list
from verifact.errors import InvalidInputError
from verifact.files.writing import csv_lines, write_xlsx

pytestmark = pytest.mark.django_db


def read(content, name="A list"):
    data = content.encode() if isinstance(content, str) else content
    return read_list(io.BytesIO(data), file_name="list.csv", name=name)


def test_an_export_reads_back_unchanged_from_csv_and_xlsx():
    Publisher.objects.filter(pattern="bbc.com").update(reason="=1+1", review_on="2030-01-02")
    workbook = io.BytesIO()
    write_xlsx(workbook, HEADER, publisher_rows())
    for content in ("".join(csv_lines(HEADER, publisher_rows())), workbook.getvalue()):
        assert plan_import(read(content)).unchanged == Publisher.objects.count()


def test_an_import_never_overwrites_an_editors_rating():
    save_publisher(actor=OPERATOR, publisher=Publisher.objects.get(pattern="bbc.com"))
    file = read(
        "Domain;Tier;Flags\nbbc.com;weak;\ncnn.com;WEAK;\n"
        "https://www.New.example/;top;State-run, wire\n"
    )

    plan = import_list(actor=OPERATOR, file=file)

    assert [len(group) for group in (plan.kept, plan.changed, plan.added)] == [1, 1, 1]
    weights = [
        credibility_of(f"https://{d}/").weight for d in ("bbc.com", "cnn.com", "new.example")
    ]
    assert weights == [1.3, 0.5, 1.5]
    assert credibility_of("https://new.example/").flags == {"state_run", "wire"}


@pytest.mark.parametrize(
    "content",
    [
        "domain,pc1\na.example,0.2\n",
        "domain;score\na.example;0,2\n",
        "domain,category,credibility_score\na.example,unreliable,0.2\n",
        json.dumps({"a.example": {"category": "unreliable", "credibility_score": 0.2}}, indent=1),
        '{"domain": "a.example", "name": "A", "label": "gu"}\n',
        "Domain,Status\na.example,Generally unreliable\n",
    ],
)
def test_published_forms_give_the_same_score(content):
    assert read(content).scored == (ScoredRow("a.example", 0.2, False),)


def test_bad_rows_are_named_and_the_rest_go_in():
    file = read(
        "domain,score,tier\na.example,7,\nb c,0.5,\nd.example,,gold\n"
        "e.example,0.5,\ne.example,0.6,\n"
    )
    assert [problem[:6] for problem in file.problems] == ["Row 2:", "Row 3:", "Row 4:", "Row 6:"]
    assert file.scored == (ScoredRow("e.example", 0.5, False),)
    with pytest.raises(InvalidInputError, match="no tier, no score"):
        read("domain\na.example\n")


def test_scores_replace_the_earlier_list_of_that_name():
    for domain in ("a.example", "b.example"):
        import_list(actor=OPERATOR, file=read(f"domain,score\n{domain},0.3\n"))
    assert ListedRating.objects.get().pattern == "b.example"


@pytest.mark.parametrize("name", ["lin_pc1", "cred1", "wikipedia_perennial"])
def test_the_public_lists_are_read(shared_data, name):
    content = (shared_data / "domains" / f"{name}.jsonl").read_bytes()
    assert len(read(content).scored) > 0.97 * content.count(b"\n")
