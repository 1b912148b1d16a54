import json

from click.testing import CliRunner

from kgbuild.extractors.mentions import MentionTagger
from kgbuild.training.mentions import main
from tests.builders import make_record

SENTENCE = "We fire clay in a Slow Rotary Kiln ( SRK ) today ."


def test_what_torch_learns_numpy_finds(tmp_path):
    words = SENTENCE.split()
    starts = range(0, 5 * len(words), len(words))
    document = {
        "words": words * len(starts),
        "sentences": [[start, start + len(words)] for start in starts],
        "ner": [[start + 5, start + 8, "Method"] for start in starts],
        "coref": {},
    }
    for number in range(6):
        (tmp_path / f"{number}.json").write_text(json.dumps(document))
    model = tmp_path / "model"
    assert (
        CliRunner().invoke(main, [str(tmp_path), "-o", str(model), "--epochs", "40"]).exit_code == 0
    )
    paper = make_record(None, *[SENTENCE] * 5).paper
    found = {(m.span.of(paper.text), m.kind) for m in MentionTagger(model).find(paper)}
    assert found == {("Slow Rotary Kiln", "method")}
    assert (model / "abbreviations.tsv").read_text() == "SRK\tSlow Rotary Kiln\n"


def test_a_file_in_another_format_is_named(tmp_path):
    for name in ("a.json", "b.json"):
        (tmp_path / name).write_text("{}")
    result = CliRunner().invoke(main, [str(tmp_path), "-o", str(tmp_path)])
    assert result.exit_code == 1
    assert "b.json: not in SciREX's format" in result.output
