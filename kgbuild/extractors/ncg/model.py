"""Runs the contribution models: the parser reads only what the skimmer lets through."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kgbuild.extractors.ncg import decoding, network
from kgbuild.extractors.ncg.lines import Line, lines_of
from kgbuild.extractors.ncg.network import TERM
from kgbuild.extractors.ncg.parsed import Link, ParsedLine
from kgbuild.extractors.ncg.settings import NcgSettings
from kgbuild.extractors.ncg.tree import candidate_triples, connected_triples
from kgbuild.neural.crf import Chunk
from kgbuild.neural.encoders import Encoder, Runtime
from kgbuild.neural.heads import Floats, linear, load_weights, sigmoid, softmax
from kgbuild.neural.tokens import WordTokenizer, covering
from kgbuild.paper import Paper, Span
from kgbuild.record import Triple

_PARSER_TOKENS = 160  # Scoring triples is cubic in the number of phrases.


@dataclass(frozen=True, slots=True)
class Given:
    """The task's easier settings."""

    sentences: list[Span]
    phrases: list[Span] | None = None


class ContributionModel:
    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self.settings = settings = NcgSettings.load(folder)
        self._skimmer = load_weights(folder / network.SKIMMER_FILE)
        self._heads = load_weights(folder / network.PARSER_FILE)
        self._tokenizer = WordTokenizer(settings.parser.base)
        self._parser = Encoder(settings.parser, folder / network.PARSER_FILE, runtime)

    def triples(self, paper: Paper) -> tuple[Triple, ...]:
        """What goes into the graph: the likely triples, as one tree."""
        candidates = candidate_triples(paper.text, self.parse(paper))
        return tuple(connected_triples(paper, candidates, self.settings.graph_cut))

    def parse(self, paper: Paper, given: Given | None = None) -> list[ParsedLine]:
        """The contribution sentences, in order. A very long one comes in several parts."""
        if not (lines := lines_of(paper)):
            return []
        odds = network.skim(self._skimmer, network.Skimmed.of(lines))[:, 0]
        if given:
            passed = [i for i, x in enumerate(lines) if any(map(x.span.overlaps, given.sentences))]
        else:
            passed = np.flatnonzero(sigmoid(odds) >= self.settings.parser_cut).tolist()
        parts = [(part, odds[index]) for index in passed for part in self._parts(lines[index])]
        return sorted(self._parsed(parts, given), key=lambda each: each.line.words[0])

    def _parts(self, line: Line) -> Iterator[Line]:
        for part in self._tokenizer.windows(line.spelled, _PARSER_TOKENS):
            yield replace(line, words=line.words[part], spelled=line.spelled[part])

    def _parsed(
        self, parts: Sequence[tuple[Line, Floats]], given: Given | None
    ) -> Iterator[ParsedLine]:
        inputs = [self._tokenizer.encode(line.spelled, line.heading) for line, _ in parts]
        for index, states in self._parser.encode(inputs):
            (line, skimmed), vote = parts[index], self.settings.skimmer_vote
            opinion = network.opinion(self._heads, states, line.features)
            probability = 1.0 if given else float(sigmoid(vote * skimmed + (1 - vote) * opinion[0]))
            if probability >= self.settings.sentence_cut:
                words = states[inputs[index].word_starts]
                phrases, spans = self._phrases(line, words, given.phrases if given else None)
                yield ParsedLine(
                    line=line,
                    probability=probability,
                    units=softmax(opinion[1:]),
                    phrases=phrases,
                    spans=spans,
                    links=self._links(words, phrases),
                )

    def _phrases(
        self, line: Line, words: Floats, given: list[Span] | None
    ) -> tuple[list[Chunk], list[Span]]:
        emissions = linear(self._heads, "tags", words)
        if given is None:
            phrases = decoding.best_phrases(emissions, self._heads["transitions"])
            return phrases, [
                Span(line.words[p.first].start, line.words[p.last].end) for p in phrases
            ]
        covered = {
            s: ends for s in given if line.span.overlaps(s) and (ends := covering(line.words, s))
        }
        return decoding.typed([Chunk(*ends) for ends in covered.values()], emissions), list(covered)

    def _links(self, words: Floats, phrases: list[Chunk]) -> list[Link]:
        if not network.of_type(phrases, TERM):
            return []
        vectors = network.phrase_vectors(self._heads, words, phrases)
        if self.settings.triples == "roles":
            return decoding.links_in_order(linear(self._heads, "roles", vectors), phrases)
        return decoding.scored_links(network.triple_logits(self._heads, vectors, phrases), phrases)
