"""Joins a paper's parsed sentences into one tree of triples under its Contribution."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.extractors.ncg.code_links import CODE, code_triples
from kgbuild.extractors.ncg.lines import without_citations
from kgbuild.extractors.ncg.parsed import AN_EARLIER_TERM, HAS, NAME, Link, ParsedLine
from kgbuild.extractors.ncg.units import choose_units
from kgbuild.paper import Paper
from kgbuild.record import CONTRIBUTION, InformationUnit, Phrase, Triple

_UNWRITTEN = {HAS: Phrase("has"), NAME: Phrase("name")}
_ON_CONTRIBUTION = {
    InformationUnit.RESEARCH_PROBLEM: Phrase("has research problem"),
    InformationUnit.CODE: CODE,
}
_FINDINGS = (InformationUnit.RESULTS, InformationUnit.ABLATION_ANALYSIS)


def candidate_triples(text: str, lines: Sequence[ParsedLine]) -> list[Triple]:
    """A triple for every term, however unlikely, and one for each unit; parents come first."""
    triples: list[Triple] = []
    topics: dict[InformationUnit, Phrase] = {}  # What a later sentence of the unit may be about.
    for parsed, unit in zip(lines, choose_units(lines), strict=True):
        root = Phrase(CONTRIBUTION if unit in _ON_CONTRIBUTION else unit.label)
        found = list(_triples_of(text, parsed, unit, root, topics.get(unit, root)))
        if on_root := [triple.object for triple in found if triple.subject == root]:
            topics[unit] = on_root[0]
        triples += found
    return [*_unit_triples(triples), *triples]


def _triples_of(
    text: str, parsed: ParsedLine, unit: InformationUnit, root: Phrase, topic: Phrase
) -> Iterator[Triple]:
    phrases = [Phrase(without_citations(span.of(text)), span) for span in parsed.spans]
    for link in _parents_first(parsed.links):
        if unit in _ON_CONTRIBUTION:
            subject, predicate = root, _ON_CONTRIBUTION[unit]
            chance = parsed.phrases[link.object].probability
        else:
            unwritten = topic if link.subject == AN_EARLIER_TERM else root
            subject = phrases[link.subject] if link.subject >= 0 else unwritten
            predicate = _UNWRITTEN.get(link.predicate) or phrases[link.predicate]
            chance = link.probability
            for part in (link.subject, link.predicate, link.object):
                chance *= parsed.phrases[part].probability if part >= 0 else 1
        yield Triple(
            unit=unit,
            subject=subject,
            predicate=predicate,
            object=phrases[link.object],
            sentence=parsed.line.span,
            confidence=round(parsed.probability * chance, 3),
        )


def _parents_first(links: Sequence[Link], parent: int | None = None) -> Iterator[Link]:
    for link in links:
        if link.subject == parent or (parent is None and link.subject < 0):
            yield link
            yield from _parents_first(links, link.object)


def _unit_triples(triples: Sequence[Triple]) -> Iterator[Triple]:
    """Each unit is as sure as the surest of its statements."""
    surest = {each.unit: each for each in sorted(triples, key=lambda each: each.confidence)}
    for unit in InformationUnit:
        if unit in surest and unit not in _ON_CONTRIBUTION:
            root, label = Phrase(CONTRIBUTION), Phrase(unit.label)
            yield replace(surest[unit], subject=root, predicate=_UNWRITTEN[HAS], object=label)


def connected_triples(paper: Paper, candidates: Sequence[Triple], least: float) -> list[Triple]:
    """The likely triples. A subject whose own triple is unlikely hangs on its unit instead."""
    kept: list[Triple] = []
    needed: dict[Phrase, float] = {}  # Each subject, and its surest triple's confidence.
    for triple in reversed(candidates):
        if triple.confidence < least or (_is_stub(triple) and triple.object not in needed):
            if triple.object not in needed:
                continue
            unit, confidence = Phrase(triple.unit.label), needed[triple.object]
            triple = replace(triple, subject=unit, predicate=_UNWRITTEN[HAS], confidence=confidence)
        needed[triple.subject] = max(triple.confidence, needed.get(triple.subject, 0))
        kept.append(triple)
    code = [each for each in kept if each.unit == InformationUnit.CODE]
    return [*(each for each in reversed(kept) if each not in code), *code_triples(paper, code)]


def _is_stub(triple: Triple) -> bool:
    """Says nothing until something hangs on it, as a unit or "Results has our model" do."""
    is_on_root = triple.subject.span is None and triple.predicate == _UNWRITTEN[HAS]
    return is_on_root and (triple.object.span is None or triple.unit in _FINDINGS)
