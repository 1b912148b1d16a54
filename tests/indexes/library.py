"""A catalog that tests change paper by paper, and what each store should then hold."""

import uuid
from contextlib import closing, contextmanager

from kgbuild.indexes.embedded import EmbeddedIndex
from kgbuild.indexes.neo4j import Neo4jIndex
from kgbuild.indexes.neo4j_query import query_neo4j
from kgbuild.indexes.rdf import RdfIndex
from kgbuild.linked import Entity, Evidence, LinkedMeasurement, LinkedPaper, Result, Statement, Term
from kgbuild.mapping.mapper import map_entity, map_paper
from kgbuild.mapping.names import digest
from kgbuild.mapping.property_graph import property_graph
from kgbuild.paper import Metadata, Span
from kgbuild.quantity import Quantity
from kgbuild.record import EntityKind, InformationUnit
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.catalog_writer import CatalogWriter
from kgbuild.stores.database import Database

AWKWARD = 'it\'s "quoted", `ticked`; \\u0041 $x {a}\n\r\t\x00\x1b[31m }) DETACH DELETE n // 𝛼'
AWKWARD_DOI = "10.0000/(SICI)1-2<3::AID-X[4]>5.0.CO;2-#"


def paper(name, problem="question answering", kelvin=300.5, predicate="uses", **metadata):
    """A paper with one of everything."""
    kinds = {"problem": problem, "dataset": "Toy Set", "metric": "F1", "material": "clay"}
    kinds["method"] = f"Model {name}"
    entities = {kind: _entity(kind, label) for kind, label in kinds.items()}
    terms = {
        kind: Term(id=f"t-{name}-{kind}", label=entity.label, entities=(entity.id,))
        for kind, entity in entities.items()
    }
    terms["code"] = Term(id=f"t-{name}-code", label=f"https://code.example/{name}")
    fact = {"evidence": Evidence(span=Span(0, 9), text=f"{name} says.", page=1), "confidence": 0.9}
    statements = [
        (InformationUnit.RESEARCH_PROBLEM, "has research problem", "problem"),
        (InformationUnit.MODEL, predicate, "method"),
        (InformationUnit.CODE, "code", "code"),
    ]
    quantity = Quantity(value=kelvin, unit="K", si_value=kelvin, si_unit="kelvin")
    scored = {kind: entities[kind].id for kind in ("dataset", "metric")}
    scored |= {"model": entities["method"].id, "score": 80.5 + len(name)}
    return LinkedPaper(
        id=f"p-{name}",
        file=f"{name}.pdf",
        metadata=Metadata(**{"title": f"Paper {name}", "authors": ("A. One", "B. Two")} | metadata),
        versions={"reader": "1"},
        entities=tuple(entities.values()),
        terms=tuple(terms.values()),
        statements=tuple(
            Statement(
                id=f"s-{name}-{kind}",
                unit=unit,
                subject=None,
                predicate=words,
                object=terms[kind].id,
                **fact,
            )
            for unit, words, kind in statements
        ),
        measurements=(
            LinkedMeasurement(
                id=f"m-{name}",
                text=f"{kelvin} K",
                quantity=quantity,
                term=terms["material"].id,
                property="temperature",
                **fact,
            ),
        ),
        results=(Result(id=f"r-{name}", split="test", is_own=True, **scored, **fact),),
    )


def _entity(kind, label):
    key = f"{kind}:{label.lower()}"
    return Entity(id=f"e-{digest(key)}", key=key, kind=EntityKind(kind), label=label)


class Library:
    def __init__(self, directory):
        self.directory = directory

    @classmethod
    def create(cls, directory, *papers):
        directory.mkdir(exist_ok=True)
        library = cls(directory)
        library.change(*papers, afresh=True, graph_id=uuid.uuid4().hex)
        return library

    def change(self, *papers, remove=(), afresh=False, **state):
        with self._database() as database, database.transaction():
            writer = CatalogWriter(database, afresh=afresh)
            writer.set_state(**state)
            for linked in papers:
                writer.put(linked)
            for name in remove:
                writer.remove(f"p-{name}")

    @contextmanager
    def catalog(self):
        with self._database() as database:
            yield Catalog(database)

    def sparql(self, text, parameters=None, limit=None):
        with self.catalog() as catalog:
            return RdfIndex(catalog).query(text, parameters, limit)

    def embedded(self, text, parameters=None, limit=None):
        with self.catalog() as catalog:
            return EmbeddedIndex(catalog).query(text, parameters, limit)

    def sync(self):
        with self.catalog() as catalog:
            return Neo4jIndex(catalog).sync()

    def cypher(self, engine):
        """The function that queries a Cypher store, once that is up to date."""
        if engine == "embedded":
            return self.embedded
        self.sync()
        return query_neo4j

    def parts(self):
        with self.catalog() as catalog:
            return [*map(map_paper, catalog.linked_papers())] + [
                map_entity(e.id, e.label, e.kind, [m.id for m in catalog.close_matches(e.id)])
                for e in catalog.all_entities()
            ]

    def mapped_graph(self):
        """The nodes and relationships that the mapper gives, in the form of `stored_graph`."""
        parts = [property_graph(part) for part in self.parts()]
        nodes = {node.id: node for part in parts for node in (*part.nodes, *part.shared)}
        edges = [(e.source, e.type, e.target, e.predicate or "") for p in parts for e in p.edges]
        return [
            {"labels": sorted(node.labels), "properties": node.properties}
            for _, node in sorted(nodes.items())
        ], sorted(edges)

    def _database(self):
        return closing(Database(self.directory / "catalog.sqlite"))


def stored_graph(cypher):
    nodes = [row["n"] for row in cypher("MATCH (n) RETURN n")]
    edges = cypher("MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, coalesce(r.predicate, '')")
    return (
        sorted(nodes, key=lambda node: node["properties"]["id"]),
        sorted(tuple(edge.values()) for edge in edges),
    )
