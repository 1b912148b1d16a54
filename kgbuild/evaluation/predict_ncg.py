"""The contribution models' findings in the task's layout."""

from collections import defaultdict
from pathlib import Path

from kgbuild.corpora import ncg
from kgbuild.corpora.files import CorpusError
from kgbuild.extractors.ncg.model import ContributionModel, Given
from kgbuild.extractors.ncg.tree import candidate_triples
from kgbuild.record import InformationUnit, Phrase


def predict_ncg(model: ContributionModel, data: Path, output: Path, given: str | None) -> None:
    """`given` is "sentences", "phrases", or None to read no label at all."""
    if output.resolve() == data.resolve():
        raise CorpusError(output, "predictions would overwrite the labels; name another folder")
    for folder in ncg.paper_folders(data):
        _predict_paper(model, ncg.read_paper(folder), output / folder.relative_to(data), given)


def _predict_paper(
    model: ContributionModel, task: ncg.TaskPaper, output: Path, given: str | None
) -> None:
    text, settings = task.paper.text, model.settings
    phrases = ncg.read_phrases(task) if given == "phrases" else None
    lines = model.parse(task.paper, Given(ncg.read_sentences(task), phrases) if given else None)
    likely_phrases = [
        span
        for each in lines
        for phrase, span in zip(each.phrases, each.spans, strict=True)
        if each.probability * phrase.probability >= settings.phrase_cut
    ]

    def as_written(phrase: Phrase) -> str:
        return phrase.span.of(text) if phrase.span else phrase.label

    triples: dict[InformationUnit, list[list[str]]] = defaultdict(list)
    for each in candidate_triples(text, lines):
        if each.confidence >= settings.triple_cut:
            triples[each.unit].append(
                [*map(as_written, (each.subject, each.predicate, each.object))]
            )
    ncg.write_labels(task, output, [each.line.span for each in lines], likely_phrases, triples)
    if given:
        ncg.copy_labels(task, output, ncg.SENTENCES_FILE)
    if given == "phrases":
        ncg.copy_labels(task, output, ncg.PHRASES_FILE)
