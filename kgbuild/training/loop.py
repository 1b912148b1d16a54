"""The resumable training loop, and the parts that every model's training shares."""

import logging
import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from kgbuild.neural.heads import Shapes
from kgbuild.neural.pretrained import ModelError
from kgbuild.neural.settings import Tuning
from kgbuild.neural.torch_encoder import TorchEncoder

Example = TypeVar("Example")
Batch = TypeVar("Batch")

_log = logging.getLogger(__name__)
_WARM_UP = 0.06
_CRF_RATE = 5e-3


def new_encoder(tuning: Tuning, device: str) -> TorchEncoder:
    torch.manual_seed(tuning.seed)
    has_bf16 = device != "cpu" or torch.cpu._is_avx512_bf16_supported()
    return TorchEncoder(
        tuning.base, tuning.ranks, device, torch.bfloat16 if has_bf16 else torch.float32
    )


def new_heads(shapes: Shapes, device: str) -> dict[str, Tensor]:
    return {
        name: nn.Parameter(torch.randn(shape, device=device) * (0.02 if len(shape) > 1 else 0))
        for name, shape in shapes.items()
    }


def batches_by_length(
    examples: Sequence[Example], length: Callable[[Example], int], size: int, rng: random.Random
) -> list[list[Example]]:
    """Batches of about equal length, and so of little padding, that differ between epochs."""
    ordered = sorted(examples, key=lambda example: length(example) * rng.uniform(0.94, 1.06))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def fit(
    *,
    adapters: Mapping[str, Tensor],
    heads: Mapping[str, Tensor],
    batches: Callable[[int, random.Random], list[Batch]],
    loss: Callable[[Batch], Tensor],
    tuning: Tuning,
    output: Path,
) -> None:
    """Train and write the weights, going on from the last finished epoch of an earlier run."""
    parameters = {**adapters, **heads}
    rates = [
        tuning.adapter_rate if name in adapters
        else _CRF_RATE if name == "transitions"
        else tuning.head_rate
        for name in parameters
    ]  # fmt: skip
    optimizer = torch.optim.AdamW([{"params": [p]} for p in parameters.values()], fused=True)
    checkpoint = output.with_suffix(".checkpoint")
    for epoch in range(_resume(checkpoint, parameters, optimizer), tuning.epochs):
        torch.manual_seed(tuning.seed + epoch)
        rng = random.Random(tuning.seed + epoch)
        shuffled = batches(epoch, rng)
        rng.shuffle(shuffled)
        total = 0.0
        for step, batch in enumerate(shuffled, 1):
            progress = (epoch + (step - 0.5) / len(shuffled)) / tuning.epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            optimizer.zero_grad()
            value = loss(batch)
            value.backward()
            nn.utils.clip_grad_norm_(parameters.values(), 1.0)
            optimizer.step()
            total += value.item()
            if step % 100 == 0 or step == len(shuffled):
                _log.info(
                    "%s: epoch %d of %d, batch %d of %d, loss %.3f",
                    *(output.stem, epoch + 1, tuning.epochs, step, len(shuffled), total / step),
                )
        _save_checkpoint(checkpoint, parameters, optimizer, epoch + 1)
    _save({name: value.half() for name, value in parameters.items()}, output)
    checkpoint.unlink(missing_ok=True)


def _save(tensors: Mapping[str, Tensor], path: Path) -> None:
    partial = path.with_suffix(".partial")
    save_file({name: value.detach().cpu().contiguous() for name, value in tensors.items()}, partial)
    partial.chmod(0o644)
    partial.replace(path)


def _save_checkpoint(
    path: Path, parameters: Mapping[str, Tensor], optimizer: torch.optim.Optimizer, epochs: int
) -> None:
    moments = {
        f"{name}/{kind}": moment
        for name, value in parameters.items()
        for kind, moment in optimizer.state[value].items()
    }
    _save({**parameters, **moments, "epochs": torch.tensor(epochs)}, path)


def _resume(path: Path, parameters: Mapping[str, Tensor], optimizer: torch.optim.Optimizer) -> int:
    if not path.exists():
        return 0
    saved = load_file(path)
    for name, value in parameters.items():
        if name not in saved or saved[name].shape != value.shape:
            raise ModelError(f"{path}: left by a run with other settings. Delete it to start anew.")
        value.data.copy_(saved[name])
        for key in filter(lambda key: key.startswith(f"{name}/"), saved):
            optimizer.state[value][key.partition("/")[2]] = saved[key].to(value.device)
    return int(saved["epochs"])
