"""Labelled measurements from three layouts, as sentences."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kgbuild.corpora.files import CorpusError, numbered_lines, read_text
from kgbuild.corpora.measeval import (
    ENTITY,
    PROPERTY,
    QUALIFIER,
    QUANTITY,
    Annotation,
    numbered_annotations,
    sentences_of,
)
from kgbuild.paper import Span

_MARK = re.compile(r"\{([QEPL][\dQEPL,]*)(?::(\w+))?\|([^{}]+)\}")
_MARKED_KINDS = {"Q": QUANTITY, "E": ENTITY, "P": PROPERTY, "L": QUALIFIER}


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    text: str
    sentences: list[Span]
    annotations: list[Annotation]
    is_complete: bool = True  # Otherwise it has no qualifiers, and may lack quantities.
    has_modifiers: bool = True  # Otherwise only counts are marked.

    def groups(self) -> list[dict[str, Annotation]]:
        """For each quantity, its first annotation of each kind."""
        groups: dict[str, dict[str, Annotation]] = defaultdict(dict)
        for annotation in self.annotations:
            groups[annotation.group].setdefault(annotation.kind, annotation)
        return [group for group in groups.values() if QUANTITY in group]


def read_passages(path: Path) -> list[Passage]:
    """MeasEval's layout, that of Li et al.'s corpus, or a file of marked sentences."""
    if path.is_file():
        lines = [(number, line) for number, line in numbered_lines(path) if line[0] != "#"]
        passages = [_marked_sentence(path, number, line) for number, line in lines]
    elif (path / "jsonl").is_dir():
        passages = [_extra_document(file) for file in sorted(path.glob("jsonl/*.jsonl"))]
    else:
        passages = [
            _paragraph(file) for file in sorted([*path.glob("text/*.txt"), *path.glob("txt/*.txt")])
        ]
    if not any(passage.annotations for passage in passages):
        raise CorpusError(path, "no labelled text; expected text/NAME.txt beside tsv/NAME.tsv")
    return passages


def _paragraph(file: Path) -> Passage:
    text = read_text(file)
    return Passage(
        text=text, sentences=sentences_of(text), annotations=list(_annotations(file, text))
    )


def _extra_document(file: Path) -> Passage:
    text, sentences = "", []
    for number, line in numbered_lines(file):
        try:
            sentence = json.loads(line)
            text = text[: sentence["start"]].ljust(sentence["start"]) + sentence["text"]
            sentences.append(Span(sentence["start"], len(text)))
        except (ValueError, KeyError, TypeError) as error:
            raise CorpusError(file, "expected a JSON object with text and start", number) from error
    annotations = list(_annotations(file, text))
    return Passage(text=text, sentences=sentences, annotations=annotations, is_complete=False)


def _annotations(text_file: Path, text: str) -> Iterator[Annotation]:
    file = text_file.parent.with_name("tsv") / f"{text_file.stem}.tsv"
    for number, annotation in numbered_annotations(file) if file.exists() else ():
        if annotation.span.start >= len(text):
            raise CorpusError(file, f"the span lies beyond the end of {text_file.name}", number)
        yield annotation


def _marked_sentence(path: Path, number: int, line: str) -> Passage:
    text, done, annotations = "", 0, []
    for mark in _MARK.finditer(line):
        labels, modifier, words = mark.groups()
        text += line[done : mark.start()] + words
        done = mark.end()
        for letter, groups in re.findall(r"([QEPL])([\d,]+)", labels):
            annotations += [
                Annotation(
                    id=letter + group,
                    group=group,
                    kind=_MARKED_KINDS[letter],
                    span=Span(len(text) - len(words), len(text)),
                    text=words,
                    modifiers=(modifier,) if modifier else (),
                )
                for group in re.findall(r"\d+", groups)
            ]
    text += line[done:]
    if "{" in text or "}" in text:
        raise CorpusError(path, "a mark is not of the form {Q1|5 km}", number)
    return Passage(
        text=text, sentences=[Span(0, len(text))], annotations=annotations, has_modifiers=False
    )
