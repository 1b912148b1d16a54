import pytest

from kgbuild.corpora.measeval import read_annotations
from tests.corpora_samples import NCG_FILES, measeval_corpus, ncg_corpus

pytestmark = pytest.mark.models


def test_measeval_files_hold_the_unit_and_the_relations(kgbuild, tmp_path):
    kgbuild("predict", "measeval", measeval_corpus(tmp_path / "in") / "text", tmp_path / "out")
    found = {a.kind: a for a in read_annotations(tmp_path / "out" / "a.tsv") if a.group == "1"}
    quantity, property_ = found["Quantity"], found["MeasuredProperty"]
    assert (quantity.text, quantity.unit) == ("about 12 m", "m")
    assert (property_.text, property_.relation) == ("depth", ("HasQuantity", quantity.id))
    assert found["MeasuredEntity"].relation == ("HasProperty", property_.id)


def test_ncg_reads_no_label_unless_it_is_given(kgbuild, tmp_path):
    data = ncg_corpus(tmp_path / "in", {"sentences.txt": "nonsense", "entities.txt": "nonsense"})
    assert kgbuild("predict", "ncg", data, tmp_path / "out").exit_code == 0
    problems = (tmp_path / "out/chunking/0/triples/research-problem.txt").read_text()
    assert NCG_FILES["triples/research-problem.txt"] in problems


def test_ncg_links_given_phrases(kgbuild, tmp_path):
    kgbuild("predict", "ncg", ncg_corpus(tmp_path / "in"), tmp_path / "out", "--given", "phrases")
    triples = "".join(file.read_text() for file in tmp_path.glob("out/*/0/triples/*"))
    assert "(batch size||of||32)" in triples


def test_ncg_never_overwrites_the_labels(kgbuild, tmp_path):
    assert kgbuild("predict", "ncg", ncg_corpus(tmp_path), tmp_path).exit_code == 1
    assert (tmp_path / "chunking/0/sentences.txt").read_text() == NCG_FILES["sentences.txt"]
