import pytest
from rdflib import Graph, Literal

from kgbuild.cli.export import export
from kgbuild.exports import FORMATS
from tests.builders import make_graph, make_record


def record(title):
    return make_record(title, f"We study sintering in {title}.", problem="sintering")


@pytest.fixture
def graph(tmp_path):
    return make_graph(tmp_path / "graph", {"a.txt": record("Clay"), "b.txt": record("Glass")})


def test_the_command_offers_every_format():
    [option] = [option for option in export.params if option.name == "format"]
    assert list(option.type.choices) == list(FORMATS)


def test_turtle_goes_to_stdout(kgbuild, graph):
    result = kgbuild("export", "a.txt", graph=graph)
    objects = set(Graph().parse(data=result.stdout).objects())
    assert (Literal("Clay") in objects, Literal("Glass") in objects) == (True, False)
    assert (result.exit_code, result.stderr) == (0, "")


def test_the_unmapped_list_is_filled_in_and_given_back(kgbuild, graph, tmp_path):
    ids, command = tmp_path / "ids.csv", ("export", "--format", "orkg-csv")
    first = kgbuild(*command, "--unmapped", ids, graph=graph)
    assert "R11 (Science)" in first.stderr
    assert "problem 'sintering': 2 papers" in first.stderr
    ids.write_bytes(ids.read_bytes().replace(b"sintering,", b"sintering,R5"))
    assert kgbuild(*command, "--unmapped", ids, graph=graph).exit_code == 2
    second = kgbuild(*command, "--orkg-ids", ids, "--research-field", "R122", graph=graph)
    assert (second.stdout.count("orkg:R5"), second.stderr) == (2, "")


def test_a_refused_paper_fails_the_command_in_part(kgbuild, graph, tmp_path):
    make_graph(graph.directory, {"untitled.txt": record(None)})
    result = kgbuild("export", "--format", "orkg-json", "-o", tmp_path / "orkg", graph=graph)
    assert result.exit_code == 1
    assert "untitled.txt: left out, as ORKG would refuse it: title" in result.stderr
    assert len(list((tmp_path / "orkg").iterdir())) == 2


@pytest.mark.parametrize(
    "arguments", [("--format", "orkg-json"), ("--unmapped", "ids.csv"), ("--min-confidence", "90")]
)
def test_wrong_usage(kgbuild, graph, arguments):
    assert kgbuild("export", *arguments, graph=graph).exit_code == 2
