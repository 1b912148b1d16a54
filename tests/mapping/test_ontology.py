from importlib.resources import files

import pyshacl
import pytest
from rdflib import OWL, RDF, RDFS, Graph, Literal, Namespace

from kgbuild.exports import ExportOptions, export
from kgbuild.mapping.names import DEFAULT_BASE_IRI, ONTOLOGY, prefixes
from kgbuild.mapping.rdf import CLASSES, EDGES, PROPERTIES
from tests.builders import catalog_of
from tests.mapping.samples import PAPERS

KG = Namespace(ONTOLOGY)
VOCABULARY, SHAPES = (
    Graph().parse(data=(files("kgbuild.ontology") / name).read_text("utf-8"))
    for name in ("vocabulary.ttl", "shapes.ttl")
)
DEFINED = {term for term in VOCABULARY.subjects() if term in KG}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ontology")
    with catalog_of(folder, PAPERS) as catalog:
        export(catalog, folder / "all.ttl", "turtle", ExportOptions())
        export(catalog, folder / "a.ttl", "turtle", ExportOptions(papers=("a.pdf",)))
        bare = ExportOptions(min_confidence=0.85, evidence=False)
        export(catalog, folder / "bare.ttl", "turtle", bare)
    return lambda name: Graph().parse(folder / f"{name}.ttl")


def ours(graph):
    return {term for triple in graph for term in triple if term in KG}


def test_every_term_is_documented():
    for term in DEFINED:
        is_class = (term, RDF.type, OWL.Class) in VOCABULARY
        place = [RDFS.subClassOf] if is_class else [RDFS.domain, RDFS.range]
        for aspect in (RDFS.label, RDFS.comment, *place):
            assert VOCABULARY.value(term, aspect), (term, aspect)


def test_the_terms_defined_are_the_terms_used(exported):
    names = [*PROPERTIES.values(), *EDGES.values(), *(n for ns in CLASSES.values() for n in ns)]
    assert {KG[name[3:]] for name in names if name.startswith("kg:")} <= DEFINED
    assert ours(exported("all")) | {KG.Fact} == DEFINED
    assert ours(SHAPES) | ours(VOCABULARY) == DEFINED


def test_the_graph_keeps_to_each_domain_and_range(exported):
    graph = exported("all")

    def classes(term):
        if isinstance(term, Literal):
            return {term.datatype or Namespace(prefixes("")["xsd"]).string}
        stated = set(graph.objects(term, RDF.type))
        is_fact = any(name.endswith(("Statement", "Measurement", "Evaluation")) for name in stated)
        return stated | {KG.Fact} if is_fact else stated

    for subject, predicate, object_ in graph:
        if predicate in KG:
            assert VOCABULARY.value(predicate, RDFS.domain) in classes(subject)
            assert VOCABULARY.value(predicate, RDFS.range) in classes(object_)


@pytest.mark.parametrize("name", ["all", "bare"])
def test_an_export_conforms(exported, name):
    conforms, _, report = pyshacl.validate(exported(name), shacl_graph=SHAPES)
    assert conforms, report


@pytest.mark.parametrize(
    ("damage", "path"),
    [
        ("DELETE WHERE { kgr:pa orkgp:P31 ?o }", "P31"),
        ("DELETE WHERE { kgr:eproblem ?p ?o }", "P32"),
        ("DELETE WHERE { kgr:mbatha kg:siUnit ?o }", "siUnit"),
        ("DELETE WHERE { kgp:uses rdfs:label ?o }", "label"),
        ("DELETE WHERE { ?s oa:exact ?o }", "exact"),
        ("INSERT DATA { kgr:sratea kg:confidence 1.5e0 }", "confidence"),
        ("INSERT DATA { kgr:sratea kg:review 'rejected' }", "review"),
        ("INSERT DATA { kgr:rf1a orkgp:HAS_VALUE '80' }", "HAS_VALUE"),
        ("INSERT DATA { kgr:mbatha qudt:lowerBound 2e0 ; qudt:upperBound 1e0 }", "lowerBound"),
    ],
)
def test_a_broken_graph_fails_the_shapes(exported, damage, path):
    graph = exported("a")
    graph.update(damage, initNs=prefixes(DEFAULT_BASE_IRI))
    conforms, _, report = pyshacl.validate(graph, shacl_graph=SHAPES)
    assert not conforms
    assert any(path in line for line in report.splitlines() if "Result Path" in line)
