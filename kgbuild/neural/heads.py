"""Building blocks of the small networks on top of an encoder.

A head is a plain function of named weights. It uses only operators that NumPy and torch share, so
the code that is trained is the code that runs.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file

from kgbuild.neural.pretrained import ModelError

Array: TypeAlias = Any  # A NumPy array at run time, a torch tensor in training.
Floats: TypeAlias = NDArray[np.floating[Any]]
Weights: TypeAlias = Mapping[str, Array]
Shapes: TypeAlias = dict[str, tuple[int, ...]]


def load_weights(path: Path) -> dict[str, Floats]:
    try:
        return {name: value.astype(np.float32) for name, value in load_file(path).items()}
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{path}: cannot read the model's weights ({error}).") from error


def linear_shapes(**layers: tuple[int, int]) -> Shapes:
    return {**layers, **{f"{name}_bias": shape[1:] for name, shape in layers.items()}}


def linear(weights: Weights, name: str, inputs: Array) -> Array:
    return inputs @ weights[name] + weights[f"{name}_bias"]


def relu(inputs: Array) -> Array:
    return inputs.clip(min=0)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Floats, axis: int = -1) -> Floats:
    powers = np.exp(logits - logits.max(axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis, keepdims=True))
