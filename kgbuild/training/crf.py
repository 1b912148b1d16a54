"""The CRF's training loss."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from kgbuild.neural.crf import forbidden_transitions


def crf_loss(
    emissions: Sequence[Tensor], tags: Sequence[Sequence[int]], transitions: Tensor
) -> Tensor:
    """The negative log-likelihood of the taggings, summed over the sequences."""
    device = transitions.device
    transitions = transitions + transitions.new_tensor(forbidden_transitions(len(transitions)))
    lengths = torch.tensor([len(row) for row in tags], device=device)
    steps = pad_sequence(list(emissions)).unbind()
    forward = transitions[0] + steps[0]
    for index, step in enumerate(steps[1:], 1):
        advanced = (forward[:, :, None] + transitions).logsumexp(1) + step
        forward = torch.where((index < lengths)[:, None], advanced, forward)
    loss = (forward + transitions[:, 0]).logsumexp(1).sum()
    for scores, row in zip(emissions, tags, strict=True):
        path = torch.tensor([0, *row, 0], device=device)
        loss = (
            loss - scores.gather(1, path[1:-1, None]).sum() - transitions[path[:-1], path[1:]].sum()
        )
    return loss
