import csv
import io

import pytest

from kgbuild.tabular import csv_cell, to_csv


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t1", "-1+1", "＝1"])
def test_a_formula_stays_text(text):
    assert csv_cell(text) == f"'{text}"


@pytest.mark.parametrize("number", [-5, -1.6e-19, 299792458.0, "-0.5", "+3", "-12%"])
def test_a_number_stays_a_number(number):
    assert csv_cell(number) == str(number)


def test_awkward_text_comes_back():
    row = ['a "b", c', "line\rbreak", "line\nbreak", None, ["x", "y"]]
    rows = list(csv.reader(io.StringIO(to_csv("abcde", [row]), newline="")))
    assert rows == [list("abcde"), [*row[:3], "", "x; y"]]
