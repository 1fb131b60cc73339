from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claims.queries import MAX_QUERIES, write_queries
from evidence.types import Statement

CLAIM = "The Eiffel Tower in Paris drew 7 million paying visitors and record revenue last year."


def by_first_letter(texts):
    """Words are alike when they start alike, and all are equally near the claim."""
    vectors = np.eye(27, dtype=np.float32)[[ord(text[0].lower()) % 26 for text in texts]]
    vectors[0] = 27**-0.5
    return vectors


def test_queries_cover_the_claim_its_names_its_numbers_and_disproof():
    statement = Statement(CLAIM, claim_date=date(2024, 5, 1))
    queries = list(write_queries(statement, by_first_letter))
    assert queries[0] == CLAIM
    assert queries[1].endswith("fact check")
    assert "Eiffel Tower" in queries[2]
    assert "7" not in queries[2]
    assert any("7 million" in query and "2023" in query for query in queries[3:])
    assert any("debunked" in query for query in queries)


def test_the_first_queries_need_no_model():
    queries = write_queries(Statement(CLAIM), lambda texts: pytest.fail("The model was used."))
    assert next(queries) != next(queries)


def test_diverse_keywords_pass_over_near_synonyms():
    claim = "rivers rising rapidly ruined roads, bridges, farms, towns and villages"
    queries = list(write_queries(Statement(claim), by_first_letter))
    assert "rivers bridges farms towns villages" in queries


def test_disproof_is_sought_in_the_language_of_the_claim():
    statement = Statement("Sverige har 30 miljoner invånare.", language="sv")
    assert list(write_queries(statement, by_first_letter))[1].endswith("faktakoll")


@given(st.text(max_size=200), st.sampled_from(["en", "vi", "sv", "fi"]))
def test_any_text_gives_at_most_ten_distinct_queries(text, language):
    queries = list(write_queries(Statement(text, language=language), by_first_letter))
    assert len(set(queries)) == len(queries) <= MAX_QUERIES
    assert all(query.strip() for query in queries)
