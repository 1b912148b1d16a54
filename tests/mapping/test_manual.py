import re
from pathlib import Path

from kgbuild.indexes.rdf import RdfIndex
from kgbuild.mapping.parts import PROPERTY_TYPES, EdgeType, Label
from kgbuild.mapping.queries import named_queries
from kgbuild.mapping.rdf import EDGES, PROPERTIES
from tests.builders import catalog_of
from tests.mapping.samples import PAPERS

MANUAL = (Path(__file__).parents[2] / "docs" / "ontology.md").read_text("utf-8")


def test_the_manual_names_the_whole_vocabulary_and_every_query():
    tables = "".join(line for line in MANUAL.splitlines() if line.startswith("|"))
    names = {*Label, *EdgeType, *PROPERTY_TYPES, *EDGES.values(), *PROPERTIES.values()}
    assert names - set(re.findall(r"[\w:]+", tables)) == {Label.PREDICATE}
    assert all(f"`{name}`" in tables for name in named_queries())


def test_the_manuals_sparql_examples(tmp_path):
    with catalog_of(tmp_path, PAPERS) as catalog:
        examples = re.findall(r"```sparql\n(.*?)```", MANUAL, re.DOTALL)
        temperatures, training = map(RdfIndex(catalog).query, examples)
    assert sorted(row["title"] for row in temperatures) == ["Paper a", "Paper c"]
    assert {
        "thing": "ANet",
        "means": "dropout",
        "sentence": "Paper a says all this here.",
    } in training
