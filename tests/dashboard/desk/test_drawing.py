from itertools import combinations

import pytest

from dashboard.desk.drawing import NODE_HEIGHT, draw
from evidence.graph import build_graph
from evidence.types import Statement
from tests.support.records import AGREEING, CLAIM, reading


@pytest.mark.django_db
def test_every_node_and_edge_is_drawn_apart_and_passages_link_to_their_cards():
    denial = ("https://other.example/", "Sydney kept it shut until 1941.", "refutes")
    readings = [reading(*row) for row in (*AGREEING, denial)]
    graph = build_graph(Statement(CLAIM), readings, {"It opened.": readings[:1]})
    drawing = draw(graph, {1: 4, 2: 5, 3: 9})
    assert (len(drawing.nodes), len(drawing.edges)) == (len(graph["nodes"]), len(graph["edges"]))
    assert [node.href for node in drawing.nodes if node.href] == [
        f"#passage-{n}" for n in (4, 5, 9)
    ]
    for one, other in combinations(drawing.nodes, 2):
        assert one.x != other.x or abs(one.y - other.y) >= NODE_HEIGHT


def test_a_verdict_without_passages_has_no_drawing():
    assert draw({}, {}) is None
