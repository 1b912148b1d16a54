"""Finds the names of problems, data sets, methods and metrics.

A small convolutional network reads hashed word features. For each word it says where in a name
the word stands, if anywhere, and of which kind the name is. It runs in numpy.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from kgbuild.errors import KgbuildError
from kgbuild.extractors.mention_rules import completed
from kgbuild.paper import Paper, Span
from kgbuild.record import EntityKind, Mention

Floats = NDArray[np.float32]

WEIGHTS_FILE = "model.safetensors"
KINDS = (EntityKind.PROBLEM, EntityKind.DATASET, EntityKind.METHOD, EntityKind.METRIC)
OUTSIDE, BEGIN, INSIDE, END, SINGLE = POSITIONS = range(5)
DILATIONS = (1, 2, 1, 3)
BUCKETS = 2**14
# The first features say which word it is; training hides them at times, so that context counts.
IDENTITY_FEATURES = 4

_LONGEST = 10
_LEAST_CONFIDENCE = 0.3
_BREAK = "\n"  # The word between two sentences.
_WORD = re.compile(r"\d+(?:\.\d+)+|[^\W_]+|\S")
_CITATION = re.compile(
    r"\[ reference \]|\[[\d,;–\- ]+\]"
    r"|[(\[][^()\[\]]{0,200}(?:et al|, (?:19|20)\d\d)[^()\[\]]{0,200}[)\]]"
)
_CUES = {"dataset": "d", "datasets": "d", "corpus": "d", "benchmark": "d", "data": "d"}
_CUES |= {"model": "m", "task": "t", "score": "s", "scores": "s", "et": "a"}


class MentionModelError(KgbuildError):
    """The mention tagger's weights cannot be read."""


class MentionTagger:
    def __init__(self, folder: Path) -> None:
        path = folder / WEIGHTS_FILE
        try:
            weights = load_file(path)
        except (OSError, SafetensorError) as error:
            raise MentionModelError(f"{path}: cannot read the mention tagger: {error}") from error
        self._weights = {name: value.astype(np.float32) for name, value in weights.items()}

    def find(self, paper: Paper) -> tuple[Mention, ...]:
        """The mentions in a paper's title and prose, in order and without overlaps."""
        sentences = [*filter(None, [paper.title]), *paper.sentences]
        return completed(paper.text, sentences, list(self.tag(paper.text, sentences)))

    def tag(self, text: str, sentences: Iterable[Span]) -> Iterator[Mention]:
        """The mentions as the network bounds them."""
        spans = word_spans(text, sentences)
        if not spans:
            return
        logits = _forward(self._weights, features(text, spans))
        positions, kinds = map(_softmax, np.split(logits, [len(POSITIONS)], axis=1))
        positions[[span is None for span in spans]] = 0
        for first, last, confidence in _best_names(positions):
            start, end = spans[first], spans[last]
            assert start and end
            kind = KINDS[kinds[first : last + 1].sum(0).argmax()]
            yield Mention(
                span=Span(start.start, end.end), kind=kind, confidence=round(confidence, 3)
            )


def word_spans(text: str, sentences: Iterable[Span]) -> list[Span | None]:
    """The words outside citations, with None after each sentence."""
    spans: list[Span | None] = []
    for sentence in sentences:
        blanked = _CITATION.sub(lambda match: " " * len(match[0]), sentence.of(text))
        offset = sentence.start
        spans += [Span(m.start() + offset, m.end() + offset) for m in _WORD.finditer(blanked)]
        spans.append(None)
    return spans


def features(text: str, spans: Sequence[Span | None]) -> NDArray[np.int64]:
    """A row of hash buckets for each word: its spelling, and how the whole paper uses it."""
    words = [span.of(text) if span else _BREAK for span in spans]
    counts = Counter(words)
    cues = {(word, _CUES[after]) for word, after in pairwise(words) if after in _CUES}
    rows = []
    for word, count in counts.items():
        lower = word.lower()
        shape = _shape(word)
        uses = "".join(cue for cue in "dmtsa" if (word, cue) in cues)
        # The word is hashed twice, so that no collision makes two words one.
        spelling = (lower, lower[::-1], lower[:4], lower[-4:], lower[-2:], shape)
        usage = (f"{shape[:2]}{min(count.bit_length(), 5)}{lower in counts}", shape[:2] + uses)
        rows.append(
            [
                crc32(f"{number}{value}".encode(errors="replace")) % BUCKETS
                for number, value in enumerate((*spelling, *usage))
            ]
        )
    index = {word: number for number, word in enumerate(counts)}
    return np.array(rows, np.int64)[[index[word] for word in words]]


def _shape(word: str) -> str:
    shape = "".join(
        "X" if sign.isupper() else "x" if sign.isalpha() else "0" if sign.isdigit() else sign
        for sign in word
    )
    return re.sub(r"(.)\1\1+", r"\1\1", shape)[:6]


def _forward(weights: Mapping[str, Floats], buckets: NDArray[np.int64]) -> Floats:
    states = sum(weights["embeddings"][column] for column in buckets.T) @ weights["projection"]
    for layer, dilation in enumerate(DILATIONS):
        padded = np.pad(states, ((dilation, dilation), (0, 0)))
        window = np.hstack([padded[: -2 * dilation], states, padded[2 * dilation :]])
        states = states + np.maximum(
            window @ weights[f"kernel{layer}"] + weights[f"bias{layer}"], 0
        )
    return np.asarray(states @ weights["output"] + weights["output_bias"])


def _softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(powers / powers.sum(1, keepdims=True))


def _best_names(positions: Floats) -> list[tuple[int, int, float]]:
    """(first word, last word, confidence). A name is as likely as its least likely word."""
    found = []
    opened = positions[:, BEGIN]
    for extra in range(min(_LONGEST, len(positions))):
        if extra == 0:
            confidences = positions[:, SINGLE]
        else:
            confidences = np.minimum(opened[:-1], positions[extra:, END])
            opened = np.minimum(opened[:-1], positions[extra:, INSIDE])
        for first in np.flatnonzero(confidences >= _LEAST_CONFIDENCE).tolist():
            found.append((first, first + extra, float(confidences[first])))
    taken: set[int] = set()
    chosen = []
    for first, last, confidence in sorted(found, key=lambda name: -name[2]):
        if taken.isdisjoint(range(first, last + 1)):
            taken.update(range(first, last + 1))
            chosen.append((first, last, confidence))
    return sorted(chosen)
