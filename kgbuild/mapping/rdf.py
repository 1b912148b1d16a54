"""The neutral graph as RDF, in the style of ORKG's dump. There are no blank nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from pyoxigraph import Literal, NamedNode, Triple

from kgbuild.mapping.names import NAMESPACES, ORKG_PREDICATES, predicate_id
from kgbuild.mapping.parts import Edge, EdgeType, Label, Node, Value

CLASSES = {
    Label.PAPER: ("orkgc:Paper",),
    Label.CONTRIBUTION: ("orkgc:Contribution",),
    Label.INFORMATION_UNIT: ("kg:InformationUnit",),
    Label.TERM: ("kg:Term",),
    Label.STATEMENT: ("kg:Statement",),
    Label.MEASUREMENT: ("kg:Measurement", "qudt:QuantityValue"),
    Label.BENCHMARK: ("orkgc:Benchmark",),
    Label.RESULT: ("orkgc:Evaluation",),
    Label.EVIDENCE: ("oa:Annotation",),
    Label.EXTRACTION: ("prov:Activity",),
    Label.SOFTWARE: ("prov:SoftwareAgent",),
    Label.VENUE: ("orkgc:Venue",),
    Label.RESEARCH_FIELD: ("orkgc:ResearchField",),
    Label.PREDICATE: ("orkgc:Predicate",),
    Label.ENTITY: ("kg:Entity",),
    Label.PROBLEM: ("orkgc:Problem",),
    Label.DATASET: ("orkgc:Dataset",),
    Label.METHOD: ("orkgc:Model",),
    Label.METRIC: ("orkgc:Metric",),
    Label.MATERIAL: ("kg:Material",),
}

PROPERTIES = {
    "label": "rdfs:label",
    "title": "rdfs:label",
    "text": "rdfs:label",
    "file": "kg:file",
    "doi": "orkgp:P26",
    "arxiv_id": "kg:arxivId",
    "arxiv_version": "kg:arxivVersion",
    "year": "orkgp:P29",
    "authors": "orkgp:P27",
    "edited_fields": "kg:editedField",
    "orkg_id": "kg:orkgId",
    "version": "kg:version",
    "code": "orkgp:HAS_SOURCE_CODE",
    "predicate": "rdf:predicate",
    "url": "rdf:object",
    "information_unit": "kg:informationUnit",
    "split": "kg:split",
    "score": "orkgp:HAS_VALUE",
    "property": "kg:property",
    "value": "qudt:value",
    "low": "qudt:lowerBound",
    "high": "qudt:upperBound",
    "uncertainty": "kg:uncertainty",
    "unit": "kg:unit",
    "qudt_unit": "qudt:hasUnit",
    "si_value": "kg:siValue",
    "si_low": "kg:siLow",
    "si_high": "kg:siHigh",
    "si_unit": "kg:siUnit",
    "is_difference": "kg:isDifference",
    "modifiers": "kg:modifier",
    "qualifiers": "kg:qualifier",
    "confidence": "kg:confidence",
    "review": "kg:review",
    "page": "kg:page",
    "context": "kg:context",
}

# STATES has the paper's own predicate, and QUOTED_FROM starts at the annotation's target.
EDGES = {
    EdgeType.HAS_CONTRIBUTION: "orkgp:P31",
    EdgeType.PUBLISHED_IN: "orkgp:HAS_VENUE",
    EdgeType.IN_FIELD: "orkgp:P30",
    EdgeType.MENTIONS: "kg:mentions",
    EdgeType.HAS_PROBLEM: "orkgp:P32",
    EdgeType.HAS: "orkgp:P16",
    EdgeType.HAS_SUBJECT: "rdf:subject",
    EdgeType.HAS_OBJECT: "rdf:object",
    EdgeType.NAMES: "kg:names",
    EdgeType.HAS_MEASUREMENT: "kg:measurement",
    EdgeType.MEASURES: "kg:measures",
    EdgeType.HAS_BENCHMARK: "orkgp:HAS_BENCHMARK",
    EdgeType.QUOTES_BENCHMARK: "kg:quotesBenchmark",
    EdgeType.HAS_DATASET: "orkgp:HAS_DATASET",
    EdgeType.HAS_RESULT: "orkgp:HAS_EVALUATION",
    EdgeType.HAS_METRIC: "orkgp:HAS_METRIC",
    EdgeType.HAS_MODEL: "orkgp:HAS_MODEL",
    EdgeType.ACHIEVED_BY: "kg:achievedBy",
    EdgeType.REPORTED_IN: "prov:wasDerivedFrom",
    EdgeType.SUPPORTS: "oa:hasBody",
    EdgeType.QUOTED_FROM: "oa:hasSource",
    EdgeType.GENERATED_BY: "prov:wasGeneratedBy",
    EdgeType.RAN: "prov:wasAssociatedWith",
    EdgeType.CLOSE_MATCH: "skos:closeMatch",
}

_ORKG_LABELS = {
    **{identifier: words for words, identifier in ORKG_PREDICATES.items()},
    "P26": "doi",
    "P27": "author",
    "P29": "publication year",
    "P30": "research field",
    "P31": "contribution",
    "hasAuthors": "authors",
    "HAS_VENUE": "venue",
    "HAS_BENCHMARK": "has benchmark",
    "HAS_DATASET": "has dataset",
    "HAS_EVALUATION": "has evaluation",
    "HAS_METRIC": "has metric",
    "HAS_MODEL": "has model",
    "HAS_VALUE": "has value",
}


def triples(nodes: Iterable[Node], edges: Iterable[Edge], base_iri: str) -> list[Triple]:
    """Nodes with the edges that start at them, grouped by subject, and no triple twice."""
    edges_from: defaultdict[str, list[Edge]] = defaultdict(list)
    for edge in edges:
        edges_from[edge.source].append(edge)
    found: dict[Triple, None] = {}
    for node in nodes:
        render = _annotation if Label.EVIDENCE in node.labels else _resource
        found.update(dict.fromkeys(render(node, edges_from[node.id], base_iri)))
    return list(found)


def schema_triples() -> list[Triple]:
    """The labels of ORKG's predicates, which a graph holds once, apart from any part."""
    return [
        triple
        for identifier, label in _ORKG_LABELS.items()
        for triple in (
            _type(term(f"orkgp:{identifier}"), "orkgc:Predicate"),
            Triple(term(f"orkgp:{identifier}"), term("rdfs:label"), Literal(label)),
        )
    ]


@cache
def term(prefixed_name: str) -> NamedNode:
    prefix, name = prefixed_name.split(":")
    return NamedNode(NAMESPACES[prefix] + name)


def _resource(node: Node, edges: list[Edge], base_iri: str) -> Iterator[Triple]:
    subject = NamedNode(base_iri + node.id)
    for label in node.labels:
        yield from (_type(subject, name) for name in CLASSES[label])
    for name, value in node.properties.items():
        for item in _objects(name, value, base_iri):
            yield Triple(subject, term(PROPERTIES[name]), item)
            if name == "value":  # QUDT constrains the one, and ORKG mirrors the other.
                yield Triple(subject, term("qudt:numericValue"), item)
    yield from (_link(subject, edge, base_iri) for edge in edges)
    if authors := node.properties.get("authors"):
        yield from _author_list(subject, _objects("authors", authors, base_iri))


def _author_list(paper: NamedNode, authors: list[NamedNode | Literal]) -> Iterator[Triple]:
    members = NamedNode(f"{paper.value}-authors")
    yield Triple(paper, term("orkgp:hasAuthors"), members)
    yield _type(members, "rdf:Seq")
    yield Triple(members, term("rdfs:label"), Literal("authors list"))
    for position, author in enumerate(authors, start=1):
        yield Triple(members, term(f"rdf:_{position}"), author)


def _annotation(node: Node, edges: list[Edge], base_iri: str) -> Iterator[Triple]:
    """Web Annotation spreads one piece of evidence over four resources."""
    annotation, target, quote, position = (
        NamedNode(base_iri + node.id + suffix) for suffix in ("", "-target", "-quote", "-position")
    )
    yield _type(annotation, "oa:Annotation")
    yield from (_link(annotation, e, base_iri) for e in edges if e.type is EdgeType.SUPPORTS)
    for name in ("page", "context"):
        for item in _objects(name, node.properties.get(name, []), base_iri):
            yield Triple(annotation, term(PROPERTIES[name]), item)
    yield Triple(annotation, term("oa:hasTarget"), target)
    yield _type(target, "oa:SpecificResource")
    yield from (_link(target, e, base_iri) for e in edges if e.type is EdgeType.QUOTED_FROM)
    yield Triple(target, term("oa:hasSelector"), quote)
    yield Triple(target, term("oa:hasSelector"), position)
    yield _type(quote, "oa:TextQuoteSelector")
    yield Triple(quote, term("oa:exact"), Literal(str(node.properties["text"])))
    yield _type(position, "oa:TextPositionSelector")
    for name in ("start", "end"):
        offset = Literal(str(node.properties[name]), datatype=term("xsd:nonNegativeInteger"))
        yield Triple(position, term(f"oa:{name}"), offset)


def _type(subject: NamedNode, class_name: str) -> Triple:
    return Triple(subject, term("rdf:type"), term(class_name))


def _link(subject: NamedNode, edge: Edge, base_iri: str) -> Triple:
    predicate = _predicate(edge.predicate, base_iri) if edge.predicate else term(EDGES[edge.type])
    return Triple(subject, predicate, NamedNode(base_iri + edge.target))


def _predicate(words: str, base_iri: str) -> NamedNode:
    if words in ORKG_PREDICATES:
        return term(f"orkgp:{ORKG_PREDICATES[words]}")
    return NamedNode(base_iri + predicate_id(words))


def _objects(name: str, value: Value, base_iri: str) -> list[NamedNode | Literal]:
    if name == "predicate":
        return [_predicate(str(value), base_iri)]
    if name == "qudt_unit":
        return [NamedNode(str(value))]
    if isinstance(value, list):
        return [Literal(item) for item in value]
    if isinstance(value, float):
        # The shortest digits that read back exactly. With an exponent, Turtle needs no datatype.
        digits = repr(value)
        return [Literal(digits if "e" in digits else f"{digits}e0", datatype=term("xsd:double"))]
    return [Literal(value)]
