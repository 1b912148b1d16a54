"""Every store holds exactly what the mapper gives, whatever changes led there."""

from dataclasses import replace

import pytest
from pyoxigraph import RdfFormat, Store, parse

from kgbuild.indexes import following
from kgbuild.indexes.rdf import RdfIndex
from kgbuild.mapping.names import DEFAULT_BASE_IRI
from kgbuild.mapping.rdf import schema_triples, triples
from tests.indexes.library import AWKWARD, AWKWARD_DOI, Library, paper, stored_graph


@pytest.fixture(params=["sparql", "embedded", pytest.param("neo4j", marks=pytest.mark.neo4j)])
def check(request):
    if request.param == "neo4j":
        request.getfixturevalue("server")

    def check_property_graph(library):
        assert stored_graph(library.cypher(request.param)) == library.mapped_graph()

    return check_triples if request.param == "sparql" else check_property_graph


def check_triples(library):
    with library.catalog() as catalog:
        base = catalog.base_iri or DEFAULT_BASE_IRI
        dump = RdfIndex(catalog).serialize("CONSTRUCT WHERE { ?s ?p ?o }", ["*/*"]).body
    mapped = [t for p in library.parts() for t in triples(p.nodes + p.shared, p.edges, base)]
    expected = Store()  # Which writes each number in one way.
    expected.load("".join(f"{t} .\n" for t in mapped + schema_triples()), RdfFormat.N_TRIPLES)
    assert set(parse(dump, RdfFormat.TURTLE)) == set(expected)


def test_a_store_follows_each_kind_of_change(check, library):
    check(library)
    library.change(paper("c", problem="question answering systems", venue="Venue", year=2020))
    assert any(edge[1] == "CLOSE_MATCH" for edge in library.mapped_graph()[1])
    check(library)
    # Properties come and go, a shared entity gets another spelling, and a predicate is new.
    library.change(
        paper("c", problem="QUESTION answering", predicate="builds on", authors=(), doi="10.0/c"),
        replace(paper("a"), measurements=()),
    )
    check(library)
    library.change(remove=["c", "a"])
    check(library)
    library.change(remove=["bb"])
    assert library.mapped_graph() == ([], [])
    check(library)


def test_awkward_text_and_extreme_numbers_survive(check, tmp_path):
    awkward = paper("a", AWKWARD, 299792458.0, AWKWARD, title=AWKWARD, doi=AWKWARD_DOI)
    check(Library.create(tmp_path, awkward, paper("b", kelvin=5e-324, authors=(AWKWARD,))))


def test_only_the_changed_paper_is_mapped(check, library, monkeypatch):
    check(library)
    mapped, map_paper = [], following.map_paper
    monkeypatch.setattr(following, "map_paper", lambda p: mapped.append(p.id) or map_paper(p))
    library.change(paper("c"))
    check(library)
    check(library)
    assert mapped == ["p-c"]


def test_a_rebuilt_catalog_and_a_new_base_are_followed(check, library):
    check(library)
    with library.catalog() as catalog:
        library.change(paper("a", kelvin=1.0), afresh=True, graph_id=catalog.graph_id)
    check(library)
    library.change(base_iri="https://other.example/")
    check(library)


def test_a_new_mapper_is_followed(check, library, monkeypatch):
    check(library)
    monkeypatch.setattr(following, "MAPPER_VERSION", following.MAPPER_VERSION + 1)
    monkeypatch.setattr("kgbuild.mapping.mapper.RESEARCH_FIELDS", {"R11": "Renamed"})
    check(library)


def test_batches_may_end_anywhere(check, library, monkeypatch):
    for writer in ("rdf._TripleWriter", "arcade.VertexWriter", "neo4j._Server"):
        monkeypatch.setattr(f"kgbuild.indexes.{writer}.batch_size", 3)
    library.change(paper("c", problem="question answering systems"))
    check(library)
    library.change(remove=["a", "c"])
    check(library)
