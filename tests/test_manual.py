"""The manual's examples, run on the sample papers with the shipped models."""

import contextlib
import re
import shlex
import shutil

import pytest
import rdflib

from kgbuild import Graph
from tests.builders import PAPERS, exported

pytestmark = pytest.mark.models

ROOT = PAPERS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("models/*/*.md"))]
# A command runs on after a backslash or inside quotes, and its output up to the next prompt.
EXCHANGE = re.compile(r"^\$ kgbuild((?:'[^']*'|\\\n|.)*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


MAIN_JOB, EXTRACTING = blocks(ROOT / "docs" / "python.md", "python")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    shutil.copytree(PAPERS, folder / "papers")
    with contextlib.chdir(folder):
        exec(MAIN_JOB, {})
    return folder


def test_the_papers_become_one_graph(folder):
    graph = Graph(folder / "my-graph")
    status = graph.status()
    assert (status.papers, status.outdated) == (len(list(PAPERS.iterdir())), 0)
    assert min(status.statements, status.measurements, status.shared_entities) > 0
    [row] = graph.sparql("SELECT (COUNT(*) AS ?n) { ?m a kg:Measurement }")
    assert row["n"] == status.measurements
    turtle = rdflib.Graph().parse(folder / "my-graph.ttl")
    paper = rdflib.URIRef("http://orkg.org/orkg/class/Paper")
    assert len(set(turtle.subjects(rdflib.RDF.type, paper))) == status.papers


def test_a_second_ingest_changes_nothing(folder):
    graph = Graph(folder / "my-graph")
    assert graph.ingest(folder / "papers").extracted == 0
    assert exported(graph) == (folder / "my-graph.ttl").read_bytes()


def test_extracting_without_a_graph(folder, capsys):
    with contextlib.chdir(folder):
        exec(EXTRACTING, {})
    assert "°C" in capsys.readouterr().out


def is_shown_as(line, printed):
    """The manual may leave things out with "…", such as digits that differ between processors."""
    line, printed = (re.sub(r"[\s├└│]+", " ", each).strip() for each in (line, printed))
    parts = (re.escape(part.strip()) for part in line.split("…"))
    return re.fullmatch(".*".join(parts), printed, re.IGNORECASE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.stem
)
def test_commands_print_what_the_manual_shows(folder, page, kgbuild, tmp_path):
    graph = Graph(shutil.copytree(folder / "my-graph", tmp_path / "graph"))
    exchanges = EXCHANGE.findall("".join(blocks(page, "console")))
    assert exchanges
    for command, shown in exchanges:
        result = kgbuild(*shlex.split(command.replace("\\\n", "")), graph=graph)
        assert result.exit_code == 0, result.output
        printed = iter(result.output.splitlines())
        for line in shown.splitlines():
            if line.strip("… "):
                assert any(is_shown_as(line, each) for each in printed), (line, result.output)


def test_the_ontologys_examples_agree_in_both_languages(folder):
    graph, page = Graph(folder / "my-graph"), ROOT / "docs" / "ontology.md"
    for sparql, cypher in zip(blocks(page, "sparql"), blocks(page, "cypher"), strict=True):
        rows = sorted(graph.sparql(sparql), key=str)
        assert rows
        assert rows == sorted(graph.cypher(cypher), key=str)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in ["-".join(re.findall(r"\w+", each.lower())) for each in headings]
