"""Training the measurement model."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, dropout

from kgbuild.corpora.measeval import QUALIFIER, QUANTITY, Annotation
from kgbuild.extractors.measeval import network
from kgbuild.extractors.measeval.network import MODIFIERS, QUALIFIED, ROLES
from kgbuild.extractors.measeval.settings import MeasEvalSettings
from kgbuild.neural.crf import Chunk, tags_of
from kgbuild.neural.heads import linear
from kgbuild.neural.tokens import Tokens, WordTokenizer, covering, spell_as_printed, split_words
from kgbuild.paper import Span
from kgbuild.training.crf import crf_loss
from kgbuild.training.loop import batches_by_length, fit, new_encoder, new_heads
from kgbuild.training.measeval_data import Passage

_PLAIN_SENTENCE_SHARE = 0.15  # Of those with neither a quantity nor a digit.
_QUALIFIER_WEIGHT = 0.5


@dataclass(frozen=True, slots=True)
class _Labels:
    quantity: Chunk
    modifiers: dict[str, bool]  # Those that the corpus decides.
    roles: dict[str, Chunk | None]  # Likewise.
    qualified: str | None


@dataclass(frozen=True, slots=True)
class _Example:
    tokens: Tokens
    labels: list[_Labels]
    is_question: bool
    is_complete: bool
    is_plain: bool = False


def train_measeval(
    passages: list[Passage], output: Path, settings: MeasEvalSettings, device: str = "cpu"
) -> None:
    if not settings.grammar:
        units = {each.unit for passage in passages for each in passage.annotations if each.unit}
        settings = settings.model_copy(update={"known_units": tuple(sorted(units))})
    output.mkdir(parents=True, exist_ok=True)
    trainer = _Trainer(passages, settings, device)
    fit(
        adapters=trainer.encoder.adapters(),
        heads=trainer.heads,
        batches=trainer.batches,
        loss=trainer.loss,
        tuning=settings.encoder,
        output=output / network.WEIGHTS_FILE,
    )
    settings.save(output)


class _Trainer:
    def __init__(self, passages: list[Passage], settings: MeasEvalSettings, device: str) -> None:
        self._settings = settings
        self._tokenizer = WordTokenizer(settings.encoder.base)
        self._examples = [example for passage in passages for example in self._read(passage)]
        self.encoder = new_encoder(settings.encoder, device).train()
        self.heads = new_heads(network.head_shapes(self.encoder.width), device)

    def _read(self, passage: Passage) -> Iterator[_Example]:
        groups, asks = passage.groups(), self._settings.roles == "question"
        for sentence in passage.sentences:
            spans = split_words(passage.text, sentence)
            spelled = spell_as_printed(passage.text, spans)
            for window in self._tokenizer.windows(spelled):
                words = spelled[window]
                labels = [found for g in groups if (found := _labels(passage, g, spans[window]))]
                if passage.is_complete or (labels and not asks):
                    is_plain = not labels and not any(map(str.isdigit, "".join(words)))
                    tokens = self._tokenizer.encode(words)
                    yield _Example(tokens, labels, False, passage.is_complete, is_plain)
                for each in labels if asks else ():
                    tokens = network.ask_about(self._tokenizer, words, each.quantity)
                    yield _Example(tokens, [each], True, passage.is_complete)

    def batches(self, epoch: int, rng: random.Random) -> list[list[_Example]]:
        tuning = self._settings.encoder
        extra_share = self._settings.extra_share * (epoch + 1 < tuning.epochs)
        drawn = [
            example
            for example in self._examples
            if (example.is_complete or rng.random() < extra_share)
            and (not example.is_plain or rng.random() < _PLAIN_SENTENCE_SHARE)
        ]
        return [
            batch
            for is_question in (False, True)
            for batch in batches_by_length(
                [example for example in drawn if example.is_question == is_question],
                lambda example: len(example.tokens.ids),
                tuning.batch_size,
                rng,
            )
        ]

    def loss(self, batch: list[_Example]) -> Tensor:
        is_question = batch[0].is_question
        depth = None if is_question else self._settings.tagger_layers
        states = dropout(self.encoder([example.tokens.ids for example in batch], depth), 0.1)
        pairs = list(zip(batch, states, strict=True))
        losses = [] if is_question else list(self._tagger_losses(pairs))
        if is_question or self._settings.roles == "vector":
            losses += [loss for pair in pairs for loss in self._role_losses(*pair)]
        return torch.stack(losses).sum() / len(batch)

    def _tagger_losses(self, pairs: list[tuple[_Example, Tensor]]) -> Iterator[Tensor]:
        emissions, tags = [], []
        for example, states in pairs:
            if not example.is_complete:
                continue
            words = states[example.tokens.word_starts]
            emissions.append(linear(self.heads, "tags", words))
            tags.append(tags_of([each.quantity for each in example.labels], len(words)))
            ends = words.new_zeros(len(words), 2)
            for each in example.labels:
                ends[each.quantity.first, 0] = ends[each.quantity.last, 1] = 1
                logits = linear(self.heads, "modifiers", network.pooled(words, each.quantity))
                known = logits[[MODIFIERS.index(name) for name in each.modifiers]]
                yield 0.5 * _binary_loss(known, known.new_tensor(list(each.modifiers.values())))
            yield 0.5 * _binary_loss(linear(self.heads, "pointer", words), ends)
        if emissions:
            yield crf_loss(emissions, tags, self.heads["transitions"])

    def _role_losses(self, example: _Example, states: Tensor) -> Iterator[Tensor]:
        for each in example.labels:
            logits = network.role_logits(self.heads, states, example.tokens, each.quantity)
            for role, chunk in each.roles.items():
                ends = [chunk.first + 1, chunk.last + 1] if chunk else [0, 0]
                loss = cross_entropy(
                    logits[:, ROLES.index(role)].T, torch.tensor(ends, device=states.device)
                )
                yield loss * (_QUALIFIER_WEIGHT if role == QUALIFIER else 1)
            if each.qualified and (qualifier := each.roles[QUALIFIER]):
                vector = network.pooled(states[example.tokens.word_starts], qualifier)
                choices = linear(self.heads, "qualified", vector).log_softmax(0)
                yield -0.3 * choices[QUALIFIED.index(each.qualified)]


def _binary_loss(logits: Tensor, targets: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets, reduction="sum")


def _labels(passage: Passage, group: dict[str, Annotation], words: list[Span]) -> _Labels | None:
    """One quantity's labels, if it is among the words. A role outside them counts as absent."""
    chunks = {
        kind: Chunk(*ends) for kind, each in group.items() if (ends := covering(words, each.span))
    }
    if QUANTITY not in chunks:
        return None
    # Compound modifiers, such as "IsMeanHasTolerance", count for each of their parts.
    written = "".join(group[QUANTITY].modifiers)
    decided = MODIFIERS if passage.has_modifiers else ("IsCount",)
    relation = group[QUALIFIER].relation if QUALIFIER in chunks else None
    targets = [
        kind for kind in QUALIFIED if relation and kind in group and group[kind].id == relation[1]
    ]
    return _Labels(
        quantity=chunks[QUANTITY],
        modifiers={name: name in written for name in decided},
        roles={r: chunks.get(r) for r in ROLES if passage.is_complete or r != QUALIFIER},
        qualified=targets[0] if targets else None,
    )
