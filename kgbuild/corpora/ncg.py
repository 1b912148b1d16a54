"""NLPContributionGraph's folders (D'Souza et al., 2021): a tokenised paper and its labels."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from kgbuild.corpora.files import CorpusError, numbered_lines, read_text
from kgbuild.paper import Metadata, Paper, Section, Span
from kgbuild.record import InformationUnit

SENTENCES_FILE, PHRASES_FILE, TRIPLES_FOLDER = "sentences.txt", "entities.txt", "triples"
_TEXT_FILES = "*-Stanza-out.txt"
_MOST_HEADING_WORDS = 12


@dataclass(frozen=True, slots=True)
class TaskPaper:
    folder: Path
    paper: Paper
    lines: dict[int, Span]  # By the task's line number, which starts at 1.


def paper_folders(root: Path) -> list[Path]:
    folders = sorted({file.parent for file in root.rglob(_TEXT_FILES)})
    if not folders:
        raise CorpusError(root, f"no papers; expected TASK/NUMBER/{_TEXT_FILES}")
    return folders


def read_paper(folder: Path) -> TaskPaper:
    """The paper alone: no label is read."""
    text = read_text(min(folder.glob(_TEXT_FILES)))
    lines, offset = {}, 0
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            lines[number] = Span(offset, offset + len(line))
        offset += len(line) + 1
    body = [span for span in lines.values() if span.of(text) != "title"]
    title = body.pop(0) if body and body[0].of(text) != "abstract" else None
    paragraphs = _paragraphs(folder)
    groups: list[tuple[Span | None, list[Span]]] = [(None, [])]
    for span in body:
        if _is_heading(span.of(text), paragraphs):
            groups.append((span, []))
        else:
            groups[-1][1].append(span)
    sections = tuple(Section(heading=h, level=1, sentences=tuple(s)) for h, s in groups if h or s)
    paper = Paper(metadata=Metadata(), text=text, title=title, sections=sections)
    return TaskPaper(folder, paper, lines)


def _paragraphs(folder: Path) -> set[str]:
    """GROBID's lines, a paragraph or heading each. Many of these files are not UTF-8."""
    texts = (file.read_text("utf-8", "ignore") for file in folder.glob("*-Grobid-out.txt"))
    return {_letters(line) for text in texts for line in text.split("\n")}


def _is_heading(line: str, paragraphs: set[str]) -> bool:
    letters = _letters(line)
    return line == "abstract" or (
        len(letters) > 2
        and (letters in paragraphs or not paragraphs)
        and len(line.split()) <= _MOST_HEADING_WORDS
        and not line[0].islower()
        and line[-1] not in ".,:;"
    )


def _letters(line: str) -> str:
    return re.sub("[^A-Za-z]", "", line)


def read_sentences(task: TaskPaper) -> list[Span]:
    path = task.folder / SENTENCES_FILE
    return sorted({_line(task, field, path, number) for number, field in numbered_lines(path)})


def read_phrases(task: TaskPaper) -> list[Span]:
    """Where offsets are off, the nearest occurrence of the phrase; without one it is left out."""
    path, phrases = task.folder / PHRASES_FILE, set()
    for number, row in numbered_lines(path):
        fields = [field.strip() for field in row.split("\t")]
        if len(fields) < 3 or not fields[1].isdecimal():
            raise CorpusError(path, "expected line number, start, end and phrase", number)
        line, phrase = _line(task, fields[0], path, number), "".join(fields[3:])
        found = re.finditer(re.escape(phrase), line.of(task.paper.text))
        if phrase and (starts := [match.start() for match in found]):
            start = line.start + min((abs(each - int(fields[1])), each) for each in starts)[1]
            phrases.add(Span(start, start + len(phrase)))
    return sorted(phrases)


def _line(task: TaskPaper, field: str, path: Path, number: int) -> Span:
    if not field.isdecimal() or int(field) not in task.lines:
        raise CorpusError(path, f"{field!r} is not the number of a line of the paper", number)
    return task.lines[int(field)]


def read_triples(task: TaskPaper) -> list[tuple[InformationUnit, list[str]]]:
    triples = []
    for path in sorted((task.folder / TRIPLES_FOLDER).glob("*.txt")):
        name = "model" if path.stem == "models" else path.stem
        if name not in set(InformationUnit):
            raise CorpusError(path, f"not an information unit: {', '.join(InformationUnit)}")
        for number, line in numbered_lines(path):
            parts = [part.strip() for part in line.removeprefix("(").removesuffix(")").split("||")]
            if len(parts) != 3:
                raise CorpusError(path, "expected (subject||predicate||object)", number)
            triples.append((InformationUnit(name), parts))
    return triples


def write_labels(
    task: TaskPaper,
    folder: Path,
    sentences: Iterable[Span],
    phrases: Iterable[Span],
    triples: Mapping[InformationUnit, Iterable[Iterable[str]]],
) -> None:
    (folder / TRIPLES_FOLDER).mkdir(parents=True, exist_ok=True)
    _write_lines(
        folder / SENTENCES_FILE,
        (
            str(number)
            for span in sentences
            for number, line in task.lines.items()
            if line.contains(span)
        ),
    )
    _write_lines(
        folder / PHRASES_FILE,
        (
            f"{number}\t{span.start - line.start}\t{span.end - line.start}"
            f"\t{span.of(task.paper.text)}"
            for span in phrases
            for number, line in task.lines.items()
            if line.contains(span)
        ),
    )
    for unit in InformationUnit:
        path = folder / TRIPLES_FOLDER / f"{unit}.txt"
        if unit in triples:
            _write_lines(path, (f"({'||'.join(parts)})" for parts in triples[unit]))
        else:
            path.unlink(missing_ok=True)


def copy_labels(task: TaskPaper, folder: Path, name: str) -> None:
    _write_lines(folder / name, (line for _, line in numbered_lines(task.folder / name)))


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in dict.fromkeys(lines)), encoding="utf-8")
