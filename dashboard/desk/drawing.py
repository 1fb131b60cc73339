"""The evidence graph as an SVG's coordinates: publishers, passages, the claim, then names."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

NODE_HEIGHT = 28
ROW_HEIGHT = 36
WIDTH = 900
PIXELS_A_CHARACTER = 6.6

# The left edge and the width of each kind's column.
_COLUMNS = {"publisher": (2, 160), "passage": (206, 250), "claim": (540, 190), "entity": (768, 130)}


@dataclass(frozen=True)
class Node:
    id: str
    kind: str
    label: str
    x: int
    y: int
    width: int
    tone: str
    href: str

    @property
    def caption(self) -> str:
        room = int((self.width - 16) / PIXELS_A_CHARACTER)
        return self.label if len(self.label) <= room else self.label[: room - 1].rstrip() + "…"


@dataclass(frozen=True)
class Edge:
    source: str
    target: str
    kind: str
    label: str
    path: str


@dataclass(frozen=True)
class Drawing:
    nodes: list[Node]
    edges: list[Edge]
    height: int
    width: int = WIDTH


def draw(graph: Mapping[str, Any], numbers: Mapping[int, int]) -> Drawing | None:
    """`numbers` turns the verdict's citation numbers into the claim's lasting ones."""
    columns: dict[str, list[dict[str, Any]]] = {kind: [] for kind in _COLUMNS}
    for item in graph.get("nodes", []):
        columns[item["kind"] if item["kind"] in columns else "claim"].append(item)
    if not columns["passage"]:
        return None
    height = ROW_HEIGHT * max(map(len, columns.values()))
    nodes = {}
    for kind, items in columns.items():
        x, width = _COLUMNS[kind]
        for row, item in enumerate(items):
            y = round(height * (row + 0.5) / len(items) - NODE_HEIGHT / 2)
            number = numbers.get(item.get("number", 0))
            nodes[item["id"]] = Node(
                item["id"],
                item["kind"],
                (f"[{number}] " if number else "") + textwrap.shorten(item["label"], 300),
                x,
                y,
                width,
                tone=item.get("stance") or ("info" if kind == "claim" else "plain"),
                href=f"#passage-{number}" if number else "",
            )
    edges = [
        Edge(one.id, other.id, item["kind"], item.get("label", item["kind"]), _curve(one, other))
        for item in graph["edges"]
        if (one := nodes.get(item["source"])) and (other := nodes.get(item["target"]))
    ]
    return Drawing(list(nodes.values()), edges, height)


def _curve(one: Node, other: Node) -> str:
    left, right = sorted([one, other], key=lambda node: node.x)
    start, end = left.y + NODE_HEIGHT // 2, right.y + NODE_HEIGHT // 2
    if left.x == right.x:
        return f"M{left.x} {start}C{left.x - 30} {start} {left.x - 30} {end} {left.x} {end}"
    edge = left.x + left.width
    middle = (edge + right.x) // 2
    return f"M{edge} {start}C{middle} {start} {middle} {end} {right.x} {end}"
