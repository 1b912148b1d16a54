"""Trains the mention tagger, and lists the established abbreviations, from SciREX.

Run as `python -m kgbuild.training.mentions SCIREX_DIR --ncg NCG_DIR -o DIR`.
"""

import logging
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from kgbuild.corpora.scirex import ScirexPaper, read_scirex, split_files
from kgbuild.errors import KgbuildError
from kgbuild.extractors import mentions as tagger
from kgbuild.training.abbreviations import write_abbreviations

_log = logging.getLogger(__name__)
_EMBEDDING, _WIDTH = 48, 80
_WINDOW, _BATCH = 128, 16
_RATE, _WEIGHT_DECAY = 5e-3, 0.05
_DROPOUT, _HIDDEN_WORDS = 0.15, 0.12
_IGNORED = -100
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class _Network(nn.Module):
    """The twin of `kgbuild.extractors.mentions._forward`, with dropout."""

    def __init__(self) -> None:
        super().__init__()
        outputs = len(tagger.POSITIONS) + len(tagger.KINDS)
        weights = {
            "embeddings": torch.randn(tagger.BUCKETS, _EMBEDDING) * 0.05,
            "projection": torch.randn(_EMBEDDING, _WIDTH) / _EMBEDDING**0.5,
            "output": torch.randn(_WIDTH, outputs) * 0.02,
            "output_bias": torch.zeros(outputs),
        }
        for layer in range(len(tagger.DILATIONS)):
            weights[f"kernel{layer}"] = torch.randn(3 * _WIDTH, _WIDTH) / (3 * _WIDTH) ** 0.5
            weights[f"bias{layer}"] = torch.zeros(_WIDTH)
        self.weights = nn.ParameterDict(weights)

    def forward(self, buckets: Tensor) -> Tensor:
        weights = self.weights
        shown = torch.ones(buckets.shape)
        shown[torch.rand(len(buckets)) < _HIDDEN_WORDS, : tagger.IDENTITY_FEATURES] = 0
        embedded = functional.embedding_bag(
            buckets, weights["embeddings"], mode="sum", per_sample_weights=shown
        )
        states = functional.dropout(embedded, _DROPOUT) @ weights["projection"]
        for layer, dilation in enumerate(tagger.DILATIONS):
            window = torch.cat([states.roll(dilation, 0), states, states.roll(-dilation, 0)], 1)
            change = torch.addmm(weights[f"bias{layer}"], window, weights[f"kernel{layer}"])
            states = states + change.relu()
        return torch.addmm(
            weights["output_bias"], functional.dropout(states, _DROPOUT), weights["output"]
        )


def _examples(labelled: ScirexPaper) -> Tensor:
    """A row for each word: its features, then its position in a name and that name's kind."""
    paper = labelled.paper
    spans = tagger.word_spans(paper.text, paper.sentences)
    starts = {span.start: index for index, span in enumerate(spans) if span}
    ends = {span.end: index for index, span in enumerate(spans) if span}
    labels = np.full((len(spans), 2), (tagger.OUTSIDE, _IGNORED))
    for mention in labelled.mentions:
        first, last = starts.get(mention.span.start), ends.get(mention.span.end)
        if first is not None and last is not None:
            labels[first : last + 1] = tagger.INSIDE, tagger.KINDS.index(mention.kind)
            labels[first, 0] = tagger.BEGIN
            labels[last, 0] = tagger.END if last > first else tagger.SINGLE
    return torch.from_numpy(np.hstack([tagger.features(paper.text, spans), labels]))


def _loss(network: _Network, batch: Tensor) -> Tensor:
    positions, kinds = network(batch[:, :-2]).tensor_split([len(tagger.POSITIONS)], 1)
    position_loss = functional.cross_entropy(positions, batch[:, -2], reduction="sum")
    kind_loss = functional.cross_entropy(kinds, batch[:, -1], reduction="sum")
    return (position_loss + kind_loss) / len(batch)


def train_tagger(papers: Sequence[ScirexPaper], output: Path, epochs: int) -> None:
    torch.manual_seed(0)
    words = torch.cat([_examples(paper) for paper in papers])
    windows = max(1, len(words) // _WINDOW)
    network = _Network()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    steps = epochs * -(-windows // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _RATE, total_steps=steps, pct_start=0.08, anneal_strategy="linear"
    )
    for epoch in range(epochs):
        # Windows are cut at other places in every epoch.
        pieces = words.roll(int(torch.randint(_WINDOW, ())), 0).tensor_split(windows)
        losses = []
        for chosen in torch.randperm(windows).split(_BATCH):
            optimizer.zero_grad()
            loss = _loss(network, torch.cat([pieces[index] for index in chosen.tolist()]))
            loss.backward()
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        _log.info("epoch %d of %d, loss %.3f", epoch + 1, epochs, np.mean(losses))
    path = output / tagger.WEIGHTS_FILE
    save_file({name: value.detach().half() for name, value in network.weights.items()}, path)
    path.chmod(0o644)


@click.command()
@click.argument("scirex", type=_FOLDER)
@click.option("--ncg", multiple=True, type=_FOLDER, help="More papers that define abbreviations.")
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--epochs", default=6, show_default=True, type=click.IntRange(min=1))
def main(scirex: Path, ncg: tuple[Path, ...], output: Path, epochs: int) -> None:
    """Train on three quarters of the papers in SCIREX; the rest are for scoring."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        papers = [read_scirex(path) for path in split_files(scirex)[0]]
        output.mkdir(parents=True, exist_ok=True)
        write_abbreviations(scirex, ncg, output)
    except KgbuildError as error:
        raise click.ClickException(str(error)) from error
    train_tagger(papers, output, epochs)


if __name__ == "__main__":
    main()
