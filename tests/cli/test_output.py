import json
import sys

import pytest

from kgbuild.cli.output import print_rows

ROWS = [
    {"name": "[bold]a[/bold] :smile: \x1b[2J", "value": 299792458.0},
    {"name": "=b", "value": -(0.1 + 0.2)},
]


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_table_keeps_text_as_text_and_numbers_whole(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    print_rows(ROWS, ["name", "value"], "table")
    printed = capsys.readouterr().out
    assert "[bold]a[/bold] :smile:  [2J" in printed
    assert "299792458" in printed
    assert "-0.3\n" in printed


def test_json_keeps_numbers(capsys):
    print_rows(ROWS, ["name", "value"], "json")
    assert json.loads(capsys.readouterr().out) == ROWS


def test_csv_keeps_formulas_as_text(capsys):
    print_rows(ROWS[1:], ["name", "value"], "csv")
    assert capsys.readouterr().out.split() == ["name,value", "'=b,-0.30000000000000004"]


@pytest.mark.parametrize(("form", "printed"), [("table", ""), ("csv", "name"), ("json", "[]")])
def test_an_empty_answer_is_explained_on_stderr(capsys, form, printed):
    print_rows([], ["name"], form, empty="Nothing fits.")
    captured = capsys.readouterr()
    assert (captured.out.strip(), captured.err) == (printed, "Nothing fits.\n")
