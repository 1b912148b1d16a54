"""A base encoder with low-rank adapters (Hu et al., 2022), for training and for GPUs."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import linear
from transformers import AutoConfig, AutoModel
from transformers.utils import logging

from kgbuild.neural.pretrained import ModelError, Pretrained

_ADAPTED = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)


class AdaptedLinear(nn.Module):
    """Computes with the weight `frozen + up @ down`; a rank of 0 leaves it frozen."""

    def __init__(self, frozen: nn.Linear, rank: int, precision: torch.dtype) -> None:
        super().__init__()
        self.weight = frozen.weight.detach().to(precision)
        self.bias = frozen.bias.detach().to(precision)
        self.rank = rank
        if rank:
            device, inputs = self.weight.device, frozen.in_features
            self.down = nn.Parameter(torch.randn(rank, inputs, device=device) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(frozen.out_features, rank, device=device))

    def forward(self, inputs: Tensor) -> Tensor:
        precision = self.weight.dtype
        rows = inputs.to(precision).flatten(0, -2)
        outputs = linear(rows, self.weight, self.bias)
        if self.rank:
            outputs = outputs.addmm(linear(rows, self.down.to(precision)), self.up.to(precision).T)
        return outputs.unflatten(0, inputs.shape[:-1])  # type: ignore[no-any-return]


class PooledDropout(nn.Module):
    """Dropout that cuts its masks from one long one: drawing each anew is slow on a CPU."""

    def __init__(self, rate: float, device: str) -> None:
        super().__init__()
        self._pool = (torch.rand(2**23, device=device) >= rate) / (1 - rate)

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training:
            return inputs
        if (slack := len(self._pool) - inputs.numel()) <= 0:
            self._pool = self._pool.repeat(2)
            return self.forward(inputs)
        start = int(torch.randint(slack, ()))
        return inputs * self._pool[start : start + inputs.numel()].view(inputs.shape)


class TorchEncoder(nn.Module):
    def __init__(
        self, base: Pretrained, ranks: Sequence[int], device: str, precision: torch.dtype
    ) -> None:
        """Keep one layer for each of `ranks`."""
        super().__init__()
        if device == "cuda" and not torch.cuda.is_available():
            raise ModelError("--device cuda: torch finds no CUDA GPU. Leave the option out.")
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        config = AutoConfig.from_pretrained(base.config_file(), attention_probs_dropout_prob=0.0)
        model = AutoModel.from_pretrained(base.weights_file().parent, config=config)
        model.requires_grad_(False).to(device)
        self.width: int = config.hidden_size
        self.embeddings = model.embeddings
        self.layer = model.encoder.layer[: len(ranks)]
        dropout = PooledDropout(config.hidden_dropout_prob, device)
        for layer, rank in zip(self.layer, ranks, strict=True):
            layer.output.dropout = layer.attention.output.dropout = dropout
            for name in _ADAPTED:
                layer.set_submodule(name, AdaptedLinear(layer.get_submodule(name), rank, precision))
        self._padding: int = config.pad_token_id
        self._device = device

    def forward(self, sequences: Sequence[Sequence[int]], depth: int | None = None) -> Tensor:
        """The padded states after `depth` layers, or after all."""
        rows = [torch.tensor(sequence, device=self._device) for sequence in sequences]
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=self._padding)
        mask = (ids != self._padding)[:, None, None, :]
        states: Tensor = self.embeddings(input_ids=ids)
        # On inputs this short, plain attention is several times as fast as the fused kernels.
        with sdpa_kernel(SDPBackend.MATH):
            for layer in self.layer[:depth]:
                states = layer(states, mask)
        return states

    def adapters(self) -> dict[str, Tensor]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}
