import json
import sys

import networkx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rdflib import RDF, RDFS, SKOS, Graph, Literal, Namespace

from kgbuild.errors import KgbuildError
from kgbuild.exports import FORMATS
from kgbuild.mapping.names import DEFAULT_BASE_IRI, NAMESPACES
from kgbuild.quantity import Quantity
from tests.mapping.samples import HOSTILE, HOSTILE_DOI, PAPERS, reviewed, sample, with_text

KGR = Namespace(DEFAULT_BASE_IRI)
KG, ORKGC, ORKGP, QUDT = (
    Namespace(NAMESPACES[prefix]) for prefix in ("kg", "orkgc", "orkgp", "qudt")
)
RDF_FORMATS = ("turtle", "ntriples", "jsonld")


@pytest.fixture
def rdf(exported):
    return lambda *arguments, **options: Graph().parse(exported("turtle", *arguments, **options)[0])


def instances(graph, kind):
    return {subject.removeprefix(KGR) for subject in graph.subjects(RDF.type, kind)}


def test_the_rdf_formats_hold_the_same_triples_and_hostile_text(exported):
    papers = (*PAPERS, with_text(HOSTILE))
    turtle, *others = (Graph().parse(exported(format, papers)[0]) for format in RDF_FORMATS)
    assert all(set(other) == set(turtle) for other in others)
    assert turtle.value(KGR.px, RDFS.label) == Literal(HOSTILE)
    assert turtle.value(KGR.px, ORKGP.P26) == Literal(HOSTILE_DOI)
    assert turtle.value(KGR.mlighta, QUDT.value).toPython() == 299792458.0
    assert turtle.value(KGR.mchargea, QUDT.value).toPython() == 1.6e-19


@pytest.mark.parametrize("format", [*RDF_FORMATS, "graphml"])
def test_numbers_keep_every_digit(exported, format):
    numbers = [0.1 + 0.2, -273.15, 1e22, 5e-324, sys.float_info.max, 123456789012345680.0]
    papers = [sample(str(n), temperature=Quantity(value=x)) for n, x in enumerate(numbers)]
    path, _ = exported(format, papers)
    if format == "graphml":
        values = dict(networkx.read_graphml(path).nodes(data="value"))
    else:
        pairs = Graph().parse(path).subject_objects(QUDT.value)
        values = {subject.removeprefix(KGR): value.toPython() for subject, value in pairs}
    assert [values[f"mbath{n}"] for n in range(len(numbers))] == numbers


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*"\\\"'nu0 .#<>&\r\n\t\x85é", "\n@prefix "]), min_size=3).map("".join)
)
def test_any_text_reads_back(exported, text):
    papers = [with_text(f"a{text}")]
    turtle = Graph().parse(exported("turtle", papers)[0])
    graphml = networkx.read_graphml(exported("graphml", papers)[0])
    assert str(turtle.value(KGR.px, RDFS.label)) == graphml.nodes["px"]["title"] == f"a{text}"


def test_ntriples_repeats_no_line(exported):
    lines = exported("ntriples")[0].read_bytes().splitlines()
    assert len(lines) == len(set(lines))


def test_networkx_reads_graphml(exported):
    graph = networkx.read_graphml(exported("graphml", (*PAPERS, with_text(HOSTILE)))[0])
    assert all(labels for _, labels in graph.nodes(data="labels"))
    assert graph.nodes["eproblem"]["labels"] == "Entity:Problem"
    assert json.loads(graph.nodes["pa"]["authors"]) == ["Zed Placeholder", "Amy Placeholder"]
    assert graph.nodes["mchargea"]["is_difference"] is True
    assert graph["tmodela"]["tdropouta"]["predicate"] == "trained with"
    assert graph.nodes["px"]["doi"] == HOSTILE_DOI
    assert graph.nodes["px"]["title"] == HOSTILE.replace("\x00\x07\x1b", "␀␇␛")


@pytest.mark.parametrize("format", FORMATS)
def test_the_order_of_papers_changes_no_byte(exported, format):
    def content(path):
        return {f.name: f.read_bytes() for f in (path.iterdir() if path.is_dir() else [path])}

    assert content(exported(format)[0]) == content(exported(format, PAPERS[::-1])[0])


def test_an_empty_graph_is_a_valid_file(exported):
    for format in RDF_FORMATS:
        assert not instances(Graph().parse(exported(format, ())[0]), ORKGC.Paper)
    assert not networkx.read_graphml(exported("graphml", ())[0])


def test_chosen_papers_bring_only_their_own_entities(rdf):
    graph = rdf(papers=("10.1000/a", "b.pdf", "Paper a"))
    assert instances(graph, ORKGC.Paper) == {"pa", "pb"}
    assert instances(graph, ORKGC.Problem) == {"eproblem"}
    assert (None, SKOS.closeMatch, None) not in graph
    assert (KGR.eproblem, SKOS.closeMatch, KGR.eparaphrase) in rdf()


def test_a_doubtful_statement_takes_its_branch_along(rdf):
    graph = rdf(PAPERS[:1], min_confidence=0.6)
    assert instances(graph, KG.Statement) == {"sproblema", "scodea", "smodela", "sdataa"}
    assert instances(graph, KG.Term) == {"tmodela", "tdataa"}
    assert instances(graph, KG.Measurement) == {"mlighta", "mchargea"}
    assert not instances(graph, KG.Material)


def test_a_reviewed_fact_passes_any_cut_with_its_way_to_the_unit(rdf):
    graph = rdf([reviewed(PAPERS[0], "sratea", "mbatha")], min_confidence=1)
    assert instances(graph, KG.Statement) == {"smodela", "sdropouta", "sratea"}
    assert instances(graph, KG.Measurement) == {"mbatha"}


def test_accepted_only(rdf):
    graph = rdf([reviewed(PAPERS[0], "smodela", "rf1a")], accepted_only=True)
    assert set(graph.subjects(KG.confidence)) == {KGR.smodela, KGR.rf1a}
    assert graph.value(KGR.rf1a, KG.review) == Literal("accepted")


@pytest.mark.parametrize("format", [*RDF_FORMATS, "graphml"])
def test_without_evidence_no_sentence_is_quoted(exported, format):
    assert b"says all this" in exported(format)[0].read_bytes()
    assert b"says all this" not in exported(format, evidence=False)[0].read_bytes()


def test_base_iri_and_research_field(rdf):
    graph = rdf(base_iri="urn:survey:", research_field="R133")
    survey = Namespace("urn:survey:")
    assert graph.value(graph.value(survey.pa, ORKGP.P30), RDFS.label) == Literal(
        "Artificial Intelligence"
    )
    assert not any(term.startswith(KGR) for triple in graph for term in triple)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_confidence": 90}, "from 0 to 1"),
        ({"min_confidence": float("nan")}, "from 0 to 1"),
        ({"research_field": "Machine Learning"}, "ORKG ID"),
        ({"base_iri": "survey"}, "absolute IRI"),
        ({"papers": ("zzz.pdf",)}, "No paper"),
        ({"orkg_ids": "ids.csv"}, "not to turtle"),
    ],
)
def test_bad_options_write_nothing(exported, tmp_path, options, cause):
    with pytest.raises(KgbuildError, match=cause):
        exported("turtle", path=tmp_path / "out.ttl", **options)
    assert not (tmp_path / "out.ttl").exists()
