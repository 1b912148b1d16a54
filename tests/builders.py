"""Records, graphs and catalogs made by hand, with no model involved."""

import hashlib
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.graph import Graph
from kgbuild.paper import Metadata, Paper, Section, Span
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.catalog_writer import CatalogWriter
from kgbuild.stores.database import Database
from tests.rules import VERSIONS as VERSIONS
from tests.rules import RuleModels as RuleModels
from tests.rules import annotate

PAPERS = Path(__file__).parents[1] / "papers"
_FORMATS = {".nxml": "jats", ".xml": "tei", ".pdf": "pdf", ".md": "markdown", ".txt": "text"}


def make_record(
    title, *sentences, problem=None, measurements=(), triples=(), mentions=(), **metadata
):
    """A record whose facts are given as words of its sentences.

    make_record(
        "Firing clay", "We study sintering.", "The kiln held a temperature of 900 °C.",
        problem="sintering",
        measurements=[("900 °C", "kiln", "temperature")],  # Entity and property are optional.
        triples=[("experimental-setup", None, "held", "kiln")],  # None hangs it on its unit.
        mentions=[("sintering", "problem")],
        doi="10.0000/clay",
    )
    """
    text, spans = f"{title}\n" if title else "", []
    for sentence in sentences:
        spans.append(Span(len(text), len(text) + len(sentence)))
        text += f"{sentence}\n"
    paper = Paper(
        metadata=Metadata(title=title, **metadata),
        text=text,
        title=Span(0, len(title)) if title else None,
        sections=(Section(heading=None, level=1, sentences=tuple(spans)),),
        page_starts=((0, 1),),
    )
    return annotate(paper, problem, measurements, triples, mentions)


def make_graph(folder, records):
    """Adds records, by file name, to the graph in `folder`."""
    graph = Graph(folder)
    graph.create()
    with graph.records() as store:
        for name, record in records.items():
            path = Path("/papers", name)
            digest = hashlib.sha256(f"{path.suffix}{record}".encode()).hexdigest()
            store.add(path, digest, _FORMATS[path.suffix.lower()], record)
    return graph


def write_paper(path, title, *sentences):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"# {title}\n\n{' '.join(sentences)}\n", encoding="utf-8")
    return path


def write_papers(folder, count):
    """Markdown papers in which RuleModels finds one shared problem and a measurement each."""
    for number in range(count):
        sentences = "We study clay sintering.", f"We held the kiln at {900 + number} °C."
        write_paper(folder / f"{number}.md", f"Firing clay, trial {number}", *sentences)
    return folder


def exported(graph):
    """The graph as Turtle."""
    with TemporaryDirectory() as folder:
        graph.export(Path(folder, "graph.ttl"))
        return Path(folder, "graph.ttl").read_bytes()


@contextmanager
def catalog_of(folder, linked_papers):
    """A catalog of exactly these linked papers, with no records behind it."""
    with closing(Database(Path(folder) / "catalog.sqlite")) as database:
        with database.transaction():
            writer = CatalogWriter(database, afresh=True)
            writer.set_state(graph_id="0" * 32)
            for paper in linked_papers:
                writer.put(paper)
        yield Catalog(database)
