"""Writes a BERT-style encoder, with its adapters merged, as an int8 ONNX graph.

Building the graph from the weights takes seconds, needs no torch, and yields the fused operators
of ONNX Runtime directly.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from kgbuild.neural.heads import Floats, Weights
from kgbuild.neural.pretrained import Pretrained

_RUNTIME_DOMAIN = "com.microsoft"
# RoBERTa's activations have outliers, which ruin one scale for a whole batch (cosine 0.97 to
# fp32). With a scale for each block of each token they do no harm.
_BLOCK = 128


class _GraphWriter:
    def __init__(self, base: Pretrained, adapters: Weights) -> None:
        self.config = json.loads(base.config_file().read_bytes())
        self._file = safe_open(base.weights_file(), "numpy")  # type: ignore[no-untyped-call]
        self._names = {name.removeprefix("roberta."): name for name in self._file.keys()}  # noqa: SIM118
        self._adapters = adapters
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def base_weight(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._names[name]))

    def constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)

    def node(
        self, operator: str, *inputs: str, domain: str = _RUNTIME_DOMAIN, **options: Any
    ) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **options))
        return output

    def norm_weights(self, name: str) -> list[str]:
        return [
            self.constant(self.base_weight(f"{name}.LayerNorm.{p}")) for p in ("weight", "bias")
        ]

    def linear(self, inputs: str, name: str) -> str:
        weight = self.base_weight(f"encoder.{name}.weight")
        if f"{name}.up" in self._adapters:
            weight = weight + self._adapters[f"{name}.up"] @ self._adapters[f"{name}.down"]
        blocks = weight.reshape(len(weight), -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(2), 1e-8) / np.float32(127)
        codes = (np.rint(blocks / scales[:, :, None]) + 128).astype(np.uint8)
        bias = self.constant(self.base_weight(f"encoder.{name}.bias"))
        return self.node(
            "MatMulNBits",
            *(inputs, self.constant(codes), self.constant(scales), "", "", bias),
            N=weight.shape[0],
            K=weight.shape[1],
            bits=8,
            block_size=_BLOCK,
            accuracy_level=4,  # Multiply in int8.
        )

    def residual(self, inputs: str, skipped: str, name: str) -> str:
        return self.node(
            "SkipLayerNormalization",
            *(self.linear(inputs, f"{name}.dense"), skipped, *self.norm_weights(f"encoder.{name}")),
            epsilon=self.config["layer_norm_eps"],
        )

    def layer(self, states: str, name: str) -> str:
        parts = [
            self.linear(states, f"{name}.attention.self.{p}") for p in ("query", "key", "value")
        ]
        heads = self.config["num_attention_heads"]
        attended = self.node("MultiHeadAttention", *parts, "", "mask", num_heads=heads)
        states = self.residual(attended, states, f"{name}.attention.output")
        widened = self.node("Gelu", self.linear(states, f"{name}.intermediate.dense"))
        return self.residual(widened, states, f"{name}.output")


def write_encoder(base: Pretrained, adapters: Weights, depth: int, folder: Path) -> None:
    """Write `encoder.onnx`, and the embedding tables that all workers map into memory."""
    graph = _GraphWriter(base, adapters)
    words, positions, segments = (
        graph.base_weight(f"embeddings.{table}_embeddings.weight")
        for table in ("word", "position", "token_type")
    )
    first_position = 2 if graph.config["model_type"] == "roberta" else 0
    np.save(folder / "words.npy", words.astype(np.float16))
    np.save(folder / "positions.npy", positions[first_position:] + segments[0])
    states = graph.node(
        "LayerNormalization",
        *("embeddings", *graph.norm_weights("embeddings")),
        domain="",
        epsilon=graph.config["layer_norm_eps"],
    )
    for index in range(depth):
        states = graph.layer(states, f"layer.{index}")
    shape = ["batch", "length", words.shape[1]]
    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, shape),
        helper.make_tensor_value_info("mask", TensorProto.INT32, shape[:2]),
    ]
    outputs = [helper.make_tensor_value_info(states, TensorProto.FLOAT, shape)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, base.name, inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
        ir_version=8,
    )
    onnx.save(model, folder / "encoder.onnx", save_as_external_data=True, location="encoder.data")
