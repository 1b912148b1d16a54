from collections import Counter
from dataclasses import replace

import pytest

from kgbuild.mapping.mapper import map_entity, map_paper
from kgbuild.mapping.names import (
    DEFAULT_BASE_IRI,
    BaseIriError,
    check_base_iri,
    predicate_id,
    predicate_words,
)
from kgbuild.mapping.parts import PROPERTY_TYPES, EdgeType, Label
from kgbuild.mapping.property_graph import property_graph
from kgbuild.mapping.rdf import schema_triples, triples
from kgbuild.quantity import Quantity
from tests.mapping.samples import PAPERS, PARAPHRASE, PROBLEM, sample

ENTITIES = {entity.id: entity for paper in PAPERS for entity in paper.entities}
PARTS = [
    *map(map_paper, PAPERS),
    *(map_entity(e.id, e.label, e.kind) for e in ENTITIES.values() if e != PROBLEM),
    map_entity(PROBLEM.id, PROBLEM.label, PROBLEM.kind, [PARAPHRASE.id]),
]
SHARED = {node.id: node for part in PARTS for node in part.shared}
NODES = [*(node for part in PARTS for node in part.nodes), *SHARED.values()]


def targets(part, source, kind):
    return [edge.target for edge in part.edges if (edge.source, edge.type) == (source, kind)]


def test_each_node_has_one_owner_and_no_edge_dangles():
    ids = Counter(node.id for node in NODES)
    assert set(ids.values()) == {1}
    for part in PARTS:
        assert {edge.source for edge in part.edges} <= {node.id for node in part.nodes}
        assert {edge.target for edge in part.edges} <= ids.keys()
        assert all(SHARED[node.id] == node for node in part.shared)


def test_no_triple_comes_from_two_parts():
    found = [t for part in PARTS for t in triples(part.nodes, part.edges, DEFAULT_BASE_IRI)]
    found += triples(SHARED.values(), (), DEFAULT_BASE_IRI) + schema_triples()
    assert len(found) == len(set(found))


def test_the_samples_use_the_whole_vocabulary_with_its_declared_types():
    assert {label for node in NODES for label in node.labels} == set(Label)
    assert {edge.type for part in PARTS for edge in part.edges} == set(EdgeType)
    types = {(name, type(value)) for node in NODES for name, value in node.properties.items()}
    assert types == set(PROPERTY_TYPES.items())


def test_rdf_holds_every_node_and_edge_of_the_property_graph():
    part = property_graph(PARTS[0])
    rdf = triples((*PARTS[0].nodes, *PARTS[0].shared), PARTS[0].edges, "urn:x:")
    links = {(t.subject.value.removesuffix("-target"), t.object.value) for t in rdf}
    assert {(f"urn:x:{edge.source}", f"urn:x:{edge.target}") for edge in part.edges} <= links
    assert {f"urn:x:{node.properties['id']}" for node in part.nodes} <= {s for s, _ in links}


def test_statements_nest_under_their_unit():
    stated = [(e.source, e.predicate, e.target) for e in PARTS[0].edges if e.predicate]
    assert stated[:3] == [
        ("pa-model", "uses", "tmodela"),
        ("tmodela", "trained with", "tdropouta"),
        ("tdropouta", "of", "tratea"),
    ]
    assert targets(PARTS[0], "pa-contribution", EdgeType.HAS) == ["pa-model", "pa-results"]


def test_a_quoted_baseline_is_not_credited_to_the_paper():
    part = PARTS[0]
    [own] = targets(part, "pa-contribution", EdgeType.HAS_BENCHMARK)
    [quoted] = targets(part, "pa-contribution", EdgeType.QUOTES_BENCHMARK)
    assert targets(part, own, EdgeType.HAS_RESULT) == ["rf1a", "rexacta"]
    assert targets(part, quoted, EdgeType.HAS_RESULT) == ["rquoteda"]
    assert targets(part, "pa-contribution", EdgeType.HAS_MODEL) == ["emodela"]


def test_zero_is_a_value_and_an_integer_becomes_a_double():
    paper = sample("z", temperature=Quantity(value=0))
    [bath] = [node for node in map_paper(paper).nodes if node.id == "mbathz"]
    assert repr(bath.properties["value"]) == "0.0"


def test_only_reviewed_facts_are_marked():
    marks = {node.id: node.properties["review"] for node in NODES if "review" in node.properties}
    assert marks == {"srateb": "accepted"}


def test_a_paper_without_facts_or_title_is_still_a_paper():
    paper = replace(sample("z", title=None), statements=(), measurements=(), results=())
    assert map_paper(paper).nodes[0].properties == {"file": "z.pdf"}


def test_predicates_are_shared_across_case_and_spacing_only():
    assert predicate_id(predicate_words("Trained\n with")) == "predicate/trained_with"
    spellings = ["a b", "a_b", "a-b", "ab", "a/b", "α", "β"]
    assert len(set(map(predicate_id, spellings))) == len(spellings)


@pytest.mark.parametrize("base", ["https://example.org/kg/", "http://example.org/kg#", "urn:kg:"])
def test_good_base_iris(base):
    assert check_base_iri(base) == base


@pytest.mark.parametrize(
    "base", ["", "kg/", "https://example.org/kg", "https://a b/", "http://orkg.org/orkg/resource/"]
)
def test_bad_base_iris(base):
    with pytest.raises(BaseIriError):
        check_base_iri(base)
