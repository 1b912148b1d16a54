"""Graphs as earlier releases stored them. Never remake one: make the code open it."""

import shutil
from pathlib import Path

from kgbuild import Graph
from tests.builders import RuleModels


def test_format_1_opens_with_every_kind_of_correction(tmp_path):
    graph = Graph(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "graph"))

    status = graph.status(models=RuleModels())
    assert (status.papers, status.sources, status.corrections, status.problems) == (4, 5, 8, ())
    with graph.catalog() as catalog:
        clay = catalog.paper(catalog.find_paper("10.0000/clay").id)
        problems = {entity.label: entity.papers for entity in catalog.entities(kind="problem")}
        values = [row.measurement.quantity.value for row in catalog.measurements()]
        [added] = catalog.results()
    assert clay.metadata.year == 2001
    assert [statement.review for statement in clay.statements] == ["accepted", "unreviewed"]
    assert values == [950, 640, 0.8]
    assert problems == {"clay sintering": 2, "glaze melting": 1, "tile glazing": 1}
    assert (added.dataset, added.result.score, added.result.review) == ("BrickSet", 91.5, "added")
