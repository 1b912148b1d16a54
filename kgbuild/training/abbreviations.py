"""Lists the abbreviations that are established enough to be used without a definition."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from kgbuild.corpora import ncg
from kgbuild.corpora.scirex import read_scirex, split_files
from kgbuild.linking.abbreviations import find_definitions
from kgbuild.linking.identifiers import without_layout
from kgbuild.linking.names import name_key

_LEAST_AGREEMENT = 0.75
# Each has a second common meaning that the corpora happen not to define.
_AMBIGUOUS = frozenset(["DCNN", "LDA", "TNet"])


def write_abbreviations(scirex: Path, ncg_folders: Iterable[Path], output: Path) -> None:
    table = established_abbreviations(_texts(scirex, ncg_folders))
    rows = "".join(f"{short}\t{long}\n" for short, long in table.items())
    (output / "abbreviations.tsv").write_text(rows, encoding="utf-8")


def established_abbreviations(texts: Iterable[str]) -> dict[str, str]:
    """Short forms of three letters or more that several papers define, nearly all alike."""
    meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for short, long in {entry.short: entry.long for entry in find_definitions(text)}.items():
            meanings[short][long] += 1
    table = {}
    for short, spellings in sorted(meanings.items()):
        commonest = max(sorted(spellings), key=spellings.__getitem__)
        alike = sum(n for long, n in spellings.items() if name_key(long) == name_key(commonest))
        # The shorter and plainer it is, the more meanings it has elsewhere.
        least_papers = 4 if len(short) == 3 else 3 if short.isupper() else 2
        if len(short) < 3 or short in _AMBIGUOUS:
            continue
        if alike >= max(least_papers, _LEAST_AGREEMENT * spellings.total()):
            table[short] = commonest
    return table


def _texts(scirex: Path, ncg_folders: Iterable[Path]) -> Iterator[str]:
    """Each paper once, and none that is held out for scoring."""
    learnt, held_out = (
        [read_scirex(path).paper.text for path in half] for half in split_files(scirex)
    )
    yield from learnt
    openings = [without_layout(text[:300]) for text in (*learnt, *held_out)]
    for root in ncg_folders:
        for folder in ncg.paper_folders(root):
            paper = ncg.read_paper(folder).paper
            title = without_layout(paper.title.of(paper.text) if paper.title else paper.text[:100])
            if not any(opening.startswith(title) for opening in openings):
                openings.append(title)
                yield paper.text.replace(" - ", "-")
