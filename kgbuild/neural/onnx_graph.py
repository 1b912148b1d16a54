"""Writes a BERT-style encoder, with its adapters merged, as an int8 ONNX graph.

Building the graph from the weights takes seconds, needs no torch, and yields the fused operators
of ONNX Runtime directly.

A few channels of RoBERTa's activations are far larger than the rest, and would take up the whole
range of int8. Each layer is therefore first run on a sample, and those channels are scaled down
while their weights are scaled up (Xiao et al., 2023).
"""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from kgbuild.neural.heads import Floats, Weights, softmax
from kgbuild.neural.pretrained import Pretrained
from kgbuild.neural.tokens import WordTokenizer

_RUNTIME_DOMAIN = "com.microsoft"
_SAMPLE = (
    "Results: our model, a two-layer network trained for 20 epochs (about 3.5 h), reaches an "
    "accuracy of 91.2% on the test set. What is the mean depth? The cores were dried at 60 °C, "
    "and their density was 2.4 ± 0.1 g/cm3; see Table 2. We propose a new method for parsing."
)
_SMOOTHING = 0.75
_LARGEST_CODE = 64  # Larger weights would saturate on x86 processors without VNNI.


class _Value(NamedTuple):
    name: str
    sample: Floats  # What it is on the sample, in fp32.


class _GraphWriter:
    def __init__(self, base: Pretrained, adapters: Weights) -> None:
        self.config = json.loads(base.config_file().read_bytes())
        self._file = safe_open(base.weights_file(), "numpy")
        self._names = {name.removeprefix("roberta."): name for name in self._file.offset_keys()}
        self._adapters = adapters
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def base_weight(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._names[name]))

    def _node(
        self, operator: str, *inputs: Any, domain: str = _RUNTIME_DOMAIN, **options: Any
    ) -> str:
        """An input is the name of a value, or an array, which becomes a constant."""
        output, names = f"value{len(self.nodes)}", []
        for index, each in enumerate(inputs):
            names.append(each if isinstance(each, str) else f"{output}_{index}")
            if not isinstance(each, str):
                self.constants.append(numpy_helper.from_array(each, names[-1]))
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **options))
        return output

    def norm(self, name: str, *summands: _Value) -> _Value:
        gain, bias = (self.base_weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        names, epsilon = [each.name for each in summands], self.config["layer_norm_eps"]
        # The runtime's SkipLayerNormalization takes three times as long as these two.
        summed = self._node("Sum", *names, domain="")
        output = self._node("LayerNormalization", summed, gain, bias, domain="", epsilon=epsilon)
        total = np.sum([each.sample for each in summands], 0)
        normal = (total - total.mean(1, keepdims=True)) / total.std(1, keepdims=True)
        return _Value(output, normal * gain + bias)

    def _linear(self, inputs: _Value, *names: str) -> _Value:
        """Several layers on one input share its quantisation; their outputs are concatenated."""
        weight = np.concatenate([self._merged_weight(name) for name in names]).T
        bias = np.concatenate([self.base_weight(f"encoder.{name}.bias") for name in names])
        peaks = np.abs(inputs.sample).max(0)
        excess = np.maximum(peaks / np.quantile(peaks, 0.95), 1, dtype=np.float32) ** _SMOOTHING
        smoothed = self._node("Mul", inputs.name, 1 / excess, domain="")
        scaled = weight * excess[:, None]
        scales = np.maximum(np.abs(scaled).max(0), 1e-8) / _LARGEST_CODE
        codes = np.rint(scaled / scales).astype(np.int8)
        output = self._node("DynamicQuantizeMatMul", smoothed, codes, scales, "", bias)
        return _Value(output, inputs.sample @ weight + bias)

    def _merged_weight(self, name: str) -> Floats:
        weight = self.base_weight(f"encoder.{name}.weight")
        if f"{name}.up" in self._adapters:
            weight = weight + self._adapters[f"{name}.up"] @ self._adapters[f"{name}.down"]
        return weight

    def _attention(self, states: _Value, name: str) -> _Value:
        heads, (length, width) = self.config["num_attention_heads"], states.sample.shape
        packed = self._linear(states, *(f"{name}.{part}" for part in ("query", "key", "value")))
        parts = [f"{packed.name}_{part}" for part in "qkv"]
        self.nodes.append(helper.make_node("Split", [packed.name], parts, axis=-1))
        output = self._node("MultiHeadAttention", *parts, "", "mask", num_heads=heads)
        query, key, value = packed.sample.reshape(length, 3, heads, -1).transpose(1, 2, 0, 3)
        attended = softmax(query @ key.swapaxes(1, 2) / math.sqrt(width / heads)) @ value
        return _Value(output, attended.swapaxes(0, 1).reshape(length, width))

    def layer(self, states: _Value, name: str) -> _Value:
        attended = self._attention(states, f"{name}.attention.self")
        mixed = self._linear(attended, f"{name}.attention.output.dense")
        states = self.norm(f"encoder.{name}.attention.output", mixed, states)
        wide, x = self._linear(states, f"{name}.intermediate.dense")
        gelu = _Value(self._node("Gelu", wide), x / 2 * (1 + np.tanh(0.7979 * x + 0.0357 * x**3)))
        return self.norm(
            f"encoder.{name}.output", self._linear(gelu, f"{name}.output.dense"), states
        )


def write_encoder(base: Pretrained, adapters: Weights, depth: int, folder: Path) -> None:
    """Write `encoder.onnx`, and the embedding tables that all workers map into memory."""
    graph = _GraphWriter(base, adapters)
    words, positions, segments = (
        graph.base_weight(f"embeddings.{table}_embeddings.weight")
        for table in ("word", "position", "token_type")
    )
    first_position = 2 if graph.config["model_type"] == "roberta" else 0
    positions = positions[first_position:] + segments[0]
    np.save(folder / "words.npy", words.astype(np.float16))
    np.save(folder / "positions.npy", positions)
    ids = WordTokenizer(base).encode([f" {word}" for word in _SAMPLE.split()], ["Abstract"]).ids
    states = graph.norm("embeddings", _Value("embeddings", words[ids] + positions[: len(ids)]))
    for index in range(depth):
        states = graph.layer(states, f"layer.{index}")
    shape = ["batch", "length", words.shape[1]]
    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, shape),
        helper.make_tensor_value_info("mask", TensorProto.INT32, shape[:2]),
    ]
    outputs = [helper.make_tensor_value_info(states.name, TensorProto.FLOAT, shape)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, base.name, inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
        ir_version=8,
    )
    onnx.save(model, folder / "encoder.onnx", save_as_external_data=True, location="encoder.data")
