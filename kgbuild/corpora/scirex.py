"""SciREX (Jain et al., 2020): papers with typed mentions, some linked to canonical names."""

import json
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from kgbuild.corpora.files import CorpusError, read_text
from kgbuild.paper import Metadata, Paper, Section, Span
from kgbuild.record import EntityKind, Mention

_KINDS = {
    "Task": EntityKind.PROBLEM,
    "Material": EntityKind.DATASET,
    "Method": EntityKind.METHOD,
    "Metric": EntityKind.METRIC,
}
_HELD_OUT_EVERY = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class ScirexPaper:
    paper: Paper
    mentions: tuple[Mention, ...]
    canonical_names: dict[Span, str]


def split_files(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files to learn from, and those held out for scoring: every fourth, by name."""
    files = sorted(folder.glob("*.json"))
    if not files:
        raise CorpusError(folder, "holds no SciREX paper, which is a .json file")
    held_out = files[::_HELD_OUT_EVERY]
    return [path for path in files if path not in held_out], held_out


def read_scirex(path: Path) -> ScirexPaper:
    """A paper whose text is its words, with the hyphens of compounds closed up again."""
    try:
        document = json.loads(read_text(path))
        words = document["words"]
        spaced = [
            word if "-" in (word, after) else word + " "
            for word, after in zip(words, [*words[1:], ""], strict=True)
        ]
        starts = [0, *accumulate(map(len, spaced))]

        def span(first: int, end: int) -> Span:
            return Span(starts[first], starts[end - 1] + len(words[end - 1]))

        sentences = tuple(
            span(*bounds) for bounds in document["sentences"] if bounds[0] < bounds[1]
        )
        return ScirexPaper(
            paper=Paper(
                metadata=Metadata(),
                text="".join(spaced),
                title=None,
                sections=(Section(heading=None, level=1, sentences=sentences),),
            ),
            mentions=tuple(
                Mention(span=span(first, end), kind=_KINDS[kind], confidence=1.0)
                for first, end, kind in document["ner"]
            ),
            canonical_names={
                span(*bounds): name
                for name, places in document["coref"].items()
                for bounds in places
            },
        )
    except (ValueError, LookupError, TypeError) as error:
        raise CorpusError(path, f"not in SciREX's format ({error!r})") from error
