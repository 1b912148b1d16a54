import json

import pytest

from kgbuild.analysis.comparison import to_latex, to_markdown
from tests.builders import make_graph, make_record


def record(title, problem, *measurements, **metadata):
    sentences = [f"The {name} of the {thing} was {value}." for value, thing, name in measurements]
    return make_record(
        title,
        f"We study {problem}.",
        *sentences,
        problem=problem,
        measurements=measurements,
        **metadata,
    )


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    records = {
        "a.txt": record(
            "=Firing & more",
            "neural machine translation (NMT)",
            ("0.001", "model", "learning rate"),
            ("2 h", "model", "training time"),
            ("0.2", "model", "dropout"),
            ("−5 °C", "room", "temperature"),
            ("80 °C", "chip", "maximum temperature"),
            year=2002,
        ),
        "b.txt": record(
            "Baking",
            "Machine Translation",
            ("3e-4", "model", "initial learning rate"),
            ("90 min", "model", "training time"),
            ("30%", "model", "dropout rate"),
            ("300 K", "room", "temperature"),
            ("20-25 °C", "rack", "temperature"),
            year=2001,
        ),
        "c.txt": record("Glazing", "text generation"),
    }
    return make_graph(tmp_path_factory.mktemp("graph"), records)


def table(kgbuild, graph, *arguments):
    result = kgbuild("compare", *arguments, "--format", "json", graph=graph)
    return {row.pop("property"): row for row in json.loads(result.stdout)}


def test_like_properties_share_a_row_and_a_unit(kgbuild, graph):
    rows = table(kgbuild, graph, "a.txt", "b.txt")
    assert {name: list(row.values()) for name, row in list(rows.items())[3:]} == {
        "Dropout rate": [0.2, 0.3],
        "Learning rate": [0.001, 0.0003],
        "Temperature (°C)": [-5, "26.85 (room); 20 to 25 (rack)"],
        "Training time (h)": [2, 1.5],
    }


def test_rows_that_one_paper_fills_are_counted_and_shown_on_request(kgbuild, graph):
    assert "--all adds 1 row " in kgbuild("compare", "a.txt", "b.txt", graph=graph).stderr
    rows = table(kgbuild, graph, "a.txt", "b.txt", "--property", "maximum temperature")
    assert rows == {"Maximum temperature (°C)": {"a.txt": 80, "b.txt": None}}


@pytest.mark.parametrize(
    ("problem", "files"), [("machine translation", ["b.txt", "a.txt"]), ("NMT", ["a.txt"])]
)
def test_a_problem_chooses_the_papers(kgbuild, graph, problem, files):
    assert list(table(kgbuild, graph, "--problem", problem)["Title"]) == files


@pytest.mark.parametrize(
    ("problem", "advice"), [("NER", "'NER'"), ("text genration", "text generation")]
)
def test_an_unknown_problem_is_named(kgbuild, graph, problem, advice):
    result = kgbuild("compare", "--problem", problem, graph=graph)
    assert result.exit_code == 1
    assert advice in result.stderr


def test_accepted_only(kgbuild, tmp_path):
    paper = record("T", "clay firing", ("2 h", "kiln", "time"), ("9 °C", "room", "temperature"))
    graph = make_graph(tmp_path, {"a.txt": paper})
    fact_id = table(kgbuild, graph, "a.txt", "--ids")["Time (h)"]["a.txt"].split("[")[1][:-1]
    kgbuild("review", "accept", fact_id, graph=graph)
    assert list(table(kgbuild, graph, "a.txt", "--accepted-only")) == ["Title", "Time (h)"]


def test_csv_keeps_text_as_text_and_negative_numbers_as_numbers(kgbuild, graph):
    lines = kgbuild("compare", "a.txt", "--format", "csv", graph=graph).stdout.splitlines()
    assert {"Title,'=Firing & more", "Temperature (°C),-5"} <= set(lines)


def test_latex_and_markdown_keep_text_as_text():
    grid = [["[a]_b", "x|y\n<b>"], [r"\input{f} 5% CO₂ α", -0.5]]
    assert to_latex(grid).splitlines()[2:5:2] == [
        r"{[}a]\_b & x\textbar{}y \textless{}b\textgreater{} \\",
        r"\textbackslash{}input\{f\} 5\% CO\textsubscript{2} $\alpha$ & $-$0.5 \\",
    ]
    assert to_markdown(grid).splitlines()[0] == r"| \[a\]\_b | x\|y \<b\> |"


def test_scores_are_on_one_scale(kgbuild, tmp_path):
    graph = make_graph(tmp_path, {f"{name}.txt": record(name * 9, "clay firing") for name in "ab"})
    for file, metric, score in (("a.txt", "Acc.", "0.92"), ("b.txt", "accuracy", "91.5")):
        fields = ("dataset=Pots", "split=test", f"metric={metric}", f"score={score}")
        kgbuild("review", "add", file, "result", *fields, graph=graph)
    rows = table(kgbuild, graph, "--problem", "clay firing")
    assert rows["Pots test: accuracy"] == {"a.txt": 92, "b.txt": 91.5}


def test_counts_of_different_things_keep_their_own_rows(kgbuild, tmp_path):
    sentences = ["The batch size is 4096 tokens.", "Our model trains for 20 epochs."]
    measurements = [("4096", "batch size"), ("20", "Our model")]
    graph = make_graph(
        tmp_path, {"a.txt": make_record(None, *sentences, measurements=measurements)}
    )
    assert table(kgbuild, graph, "a.txt") == {
        "Batch size (tokens)": {"a.txt": 4096},
        "Epochs": {"a.txt": 20},
    }
