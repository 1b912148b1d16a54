"""The task's labels, moved onto sentences: a triple belongs where its phrases stand."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from kgbuild.corpora import ncg
from kgbuild.extractors.ncg.lines import Line, lines_of
from kgbuild.extractors.ncg.network import PREDICATE, TERM, UNITS
from kgbuild.extractors.ncg.parsed import AN_EARLIER_TERM, HAS, NAME, THE_UNIT, Link
from kgbuild.neural.crf import Chunk
from kgbuild.neural.tokens import covering
from kgbuild.record import CONTRIBUTION

_ROOTS = {CONTRIBUTION, "Experimental Setup", *(unit.label for unit in UNITS)}
# Of a phrase that is in no triple, these endings and words suggest a predicate.
_PREDICATE_ENDINGS = (
    " in",
    " on",
    " of",
    " to",
    " by",
    " as",
    " with",
    " for",
    " from",
    " that",
    "ed",
)


@dataclass(slots=True)
class LabelledLine:
    line: Line
    is_contribution: bool
    phrases: list[Chunk] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    unit: int | None = None


def read_labelled_papers(root: Path) -> list[list[LabelledLine]]:
    papers = (_labelled(ncg.read_paper(folder)) for folder in ncg.paper_folders(root))
    return [paper for paper in papers if paper]


def _labelled(task: ncg.TaskPaper) -> list[LabelledLine]:
    sentences, spans = ncg.read_sentences(task), ncg.read_phrases(task)
    lines = [
        LabelledLine(line, any(map(line.span.overlaps, sentences))) for line in lines_of(task.paper)
    ]
    chosen = [each for each in lines if each.is_contribution]
    places: dict[str, dict[int, list[int]]] = defaultdict(dict)  # Text -> line -> phrases.
    for number, each in enumerate(chosen):
        for span in filter(each.line.span.overlaps, spans):
            ends = covering(each.line.words, span)
            if ends and not (each.phrases and each.phrases[-1].last >= ends[0]):
                places[span.of(task.paper.text)].setdefault(number, []).append(len(each.phrases))
                each.phrases.append(Chunk(*ends))
    votes: list[Counter[int]] = [Counter() for _ in chosen]
    triples = [(u, parts, _homes(parts, places)) for u, parts in ncg.read_triples(task)]
    # Triples with one possible home go first, and settle the unit that decides for the others.
    for unit, _, homes in sorted(triples, key=lambda triple: len(triple[2])):
        index = UNITS.index(unit)
        fitting = [n for n in homes if not votes[n] or votes[n].most_common(1)[0][0] == index]
        for number in fitting or list(homes)[:1]:
            votes[number][index] += 1
            chosen[number].links.append(homes[number])
    for each, counts in zip(chosen, votes, strict=True):
        each.unit = counts.most_common(1)[0][0] if counts else None
        _type_phrases(each)
    return lines


def _homes(parts: list[str], places: dict[str, dict[int, list[int]]]) -> dict[int, Link]:
    """The lines that hold most of a triple's parts, each with its most compact reading there."""
    subject, predicate, target = (places.get(part, {}) for part in parts)
    no_subject = THE_UNIT if parts[0] in _ROOTS else AN_EARLIER_TERM
    no_predicate = NAME if parts[1] == "name" else HAS
    homes = {}
    for number, objects in target.items():
        subjects = [] if parts[0] in _ROOTS else subject.get(number, [])
        choices = product(
            [*subjects, no_subject], [*predicate.get(number, []), no_predicate], objects
        )
        homes[number] = min(
            (Link(s, p, o) for s, p, o in choices if s != o and p != o), key=_untidiness
        )
    fewest = min((_untidiness(link)[0] for link in homes.values()), default=0)
    return {number: link for number, link in homes.items() if _untidiness(link)[0] == fewest}


def _untidiness(link: Link) -> tuple[int, int]:
    written = [part for part in (link.subject, link.predicate, link.object) if part >= 0]
    return 3 - len(written), 2 * (max(written) - min(written)) + (link.predicate > link.object)


def _type_phrases(each: LabelledLine) -> None:
    terms = {part for link in each.links for part in (link.subject, link.object)}
    predicates = {link.predicate for link in each.links}
    for index, phrase in enumerate(each.phrases):
        is_verbal = each.line.spelled[phrase.last].endswith(_PREDICATE_ENDINGS)
        is_predicate = index not in terms and (index in predicates or is_verbal)
        each.phrases[index] = Chunk(phrase.first, phrase.last, PREDICATE if is_predicate else TERM)
    each.links = [link for link in each.links if link.predicate < 0 or link.predicate not in terms]
