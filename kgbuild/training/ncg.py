"""Training the two contribution models."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout

from kgbuild.extractors.ncg import network
from kgbuild.extractors.ncg.network import TERM, Skimmed
from kgbuild.extractors.ncg.settings import NcgSettings
from kgbuild.neural.crf import tags_of
from kgbuild.neural.heads import Floats, linear, load_weights, sigmoid
from kgbuild.neural.settings import Tuning
from kgbuild.neural.tokens import Tokens, WordTokenizer
from kgbuild.training.crf import crf_loss
from kgbuild.training.loop import batches_by_length, fit, new_encoder, new_heads
from kgbuild.training.ncg_data import LabelledLine

_IGNORED = -100  # The class that `cross_entropy` passes over.
_HARDNESS_RANGE = (0.015, 0.2)


@dataclass(frozen=True, slots=True)
class _Example:
    labels: LabelledLine
    tokens: Tokens
    hardness: float  # How often a line that is no contribution is drawn, relative to others.


def train_ncg(
    papers: list[list[LabelledLine]], output: Path, settings: NcgSettings, device: str = "cpu"
) -> None:
    output.mkdir(parents=True, exist_ok=True)
    train_skimmer(papers, output / network.SKIMMER_FILE, settings)
    hardness = held_out_hardness(papers, settings)
    _ParserTrainer(papers, hardness, settings, device).fit(output / network.PARSER_FILE)
    settings.save(output)


def train_skimmer(papers: list[list[LabelledLine]], output: Path, settings: NcgSettings) -> None:
    torch.manual_seed(settings.parser.seed)
    heads = new_heads(network.skimmer_shapes(), "cpu")
    examples = [(_as_tensors(Skimmed.of([each.line for each in p])), p) for p in papers]

    def loss(example: tuple[Skimmed, list[LabelledLine]]) -> Tensor:
        opinions = network.skim(heads, example[0], partial(dropout, p=settings.skimmer_dropout))
        return _opinion_loss(opinions, example[1]) / 100

    fit(
        adapters={},
        heads=heads,
        batches=lambda _epoch, _rng: list(examples),
        loss=loss,
        tuning=Tuning(epochs=settings.skimmer_epochs, head_rate=settings.skimmer_rate),
        output=output,
    )


def held_out_hardness(papers: list[list[LabelledLine]], settings: NcgSettings) -> list[Floats]:
    """How much each line looks like a contribution, to a skimmer that has not seen its paper."""
    skimmers = []
    with TemporaryDirectory() as folder:
        for half in (papers[1::2] or papers, papers[::2]):
            train_skimmer(half, Path(folder, network.SKIMMER_FILE), settings)
            skimmers.append(load_weights(Path(folder, network.SKIMMER_FILE)))
    opinions = (
        network.skim(skimmer, Skimmed.of([each.line for each in paper]))
        for paper, skimmer in zip(papers, cycle(skimmers))
    )
    return [sigmoid(each[:, 0]).clip(*_HARDNESS_RANGE) for each in opinions]


def _as_tensors(paper: Skimmed) -> Skimmed:
    sentences, headings = (
        (torch.tensor(buckets), torch.tensor(shares))
        for buckets, shares in (paper.sentences, paper.headings)
    )
    return Skimmed(sentences, headings, torch.tensor(paper.features))


def _opinion_loss(
    opinions: Tensor, lines: Sequence[LabelledLine], offsets: Tensor | float = 0.0
) -> Tensor:
    chosen = opinions.new_tensor([each.is_contribution for each in lines])
    units = opinions.new_tensor([_IGNORED if e.unit is None else e.unit for e in lines]).long()
    choice = binary_cross_entropy_with_logits(opinions[:, 0] + offsets, chosen, reduction="sum")
    return choice + 0.5 * cross_entropy(opinions[:, 1:], units, reduction="sum")


class _ParserTrainer:
    """Trains on all contribution sentences and a sample of the others."""

    def __init__(
        self,
        papers: list[list[LabelledLine]],
        hardness: list[Floats],
        settings: NcgSettings,
        device: str,
    ) -> None:
        self._tuning = settings.parser
        tokenizer = WordTokenizer(self._tuning.base)
        self._examples = [
            _Example(each, tokenizer.encode(each.line.spelled, each.line.heading), float(chance))
            for paper, chances in zip(papers, hardness, strict=True)
            for each, chance in zip(paper, chances, strict=True)
            if len(tokenizer.windows(each.line.spelled)) == 1
        ]
        others = [each.hardness for each in self._examples if not each.labels.is_contribution]
        wanted = settings.parser_negatives * (len(self._examples) - len(others))
        self._draw_rate = wanted / (sum(others) or 1)
        self._encoder = new_encoder(self._tuning, device).train()
        self._heads = new_heads(network.parser_shapes(self._encoder.width), device)

    def fit(self, output: Path) -> None:
        fit(
            adapters=self._encoder.adapters(),
            heads=self._heads,
            batches=self._batches,
            loss=self._loss,
            tuning=self._tuning,
            output=output,
        )

    def _draw_chance(self, example: _Example) -> float:
        return min(1.0, self._draw_rate * example.hardness)

    def _batches(self, _epoch: int, rng: random.Random) -> list[list[_Example]]:
        drawn = [
            each
            for each in self._examples
            if each.labels.is_contribution or rng.random() < self._draw_chance(each)
        ]
        return batches_by_length(drawn, lambda e: len(e.tokens.ids), self._tuning.batch_size, rng)

    def _loss(self, batch: list[_Example]) -> Tensor:
        states = dropout(self._encoder([each.tokens.ids for each in batch]), 0.1)
        pairs = list(zip(batch, states, strict=True))
        opinions = [
            network.opinion(
                self._heads, row[: len(each.tokens.ids)], row.new_tensor(each.labels.line.features)
            )
            for each, row in pairs
        ]
        # Correcting for the sampling makes the opinions true log-odds.
        offsets = -states.new_tensor([self._draw_chance(each) for each in batch]).log()
        loss = _opinion_loss(torch.stack(opinions), [each.labels for each in batch], offsets)
        parsed = [(e.labels, row[e.tokens.word_starts]) for e, row in pairs if e.labels.phrases]
        if parsed:
            emissions = [linear(self._heads, "tags", words) for _, words in parsed]
            tags = [tags_of(labels.phrases, len(words)) for labels, words in parsed]
            loss = loss + 0.4 * crf_loss(emissions, tags, self._heads["transitions"])
            loss = loss + 0.5 * sum(self._triple_loss(*pair) for pair in parsed if pair[0].links)
        return loss / len(batch)

    def _triple_loss(self, labels: LabelledLine, words: Tensor) -> Tensor:
        vectors = dropout(network.phrase_vectors(self._heads, words, labels.phrases), 0.1)
        terms = network.of_type(labels.phrases, TERM)
        subjects, predicates = network.choices(labels.phrases)
        logits = network.triple_logits(self._heads, vectors, labels.phrases)
        parents, roles = torch.zeros_like(logits), vectors.new_zeros(len(vectors), 3)
        for link in labels.links:
            subject, predicate = subjects.index(link.subject), predicates.index(link.predicate)
            parents[terms.index(link.object), subject, predicate] = 1
            for role, part in enumerate((link.subject, link.predicate, link.object)):
                if part >= 0:
                    roles[part, role] = 1
        parents = parents.flatten(1)
        shares = parents / parents.sum(1, keepdim=True).clamp(min=1)
        role_logits = linear(self._heads, "roles", vectors)
        role_loss = binary_cross_entropy_with_logits(role_logits, roles, reduction="sum")
        return cross_entropy(logits.flatten(1), shares, reduction="sum") + 0.2 * role_loss
