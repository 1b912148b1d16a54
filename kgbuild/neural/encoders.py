"""Running an adapted encoder: as int8 on ONNX Runtime, or in torch on a GPU."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from kgbuild.neural.heads import Floats, load_weights
from kgbuild.neural.pretrained import ModelError
from kgbuild.neural.settings import Tuning
from kgbuild.neural.tokens import Tokens

_Run = Callable[[Sequence[Sequence[int]]], Floats]
_BATCH_TOKENS = 384
_MOST_PADDING = 0.08


@dataclass(frozen=True, slots=True, kw_only=True)
class Runtime:
    device: str = "cpu"
    threads: int = 1
    precision: Literal["int8", "fp32"] = "int8"  # On the CPU; a GPU always computes in fp32.


class Encoder:
    def __init__(self, tuning: Tuning, weights: Path, runtime: Runtime, depth: int = 0) -> None:
        """A `depth` stops after that many layers."""
        depth = depth or tuning.layers
        self._run: _Run
        if runtime.device == "cpu" and runtime.precision == "int8":
            self._run = _OnnxRunner(_compiled(tuning, weights, depth), runtime.threads)
        else:
            self._run = _torch_runner(tuning, weights, depth, runtime)

    def encode(self, inputs: Sequence[Tokens]) -> Iterator[tuple[int, Floats]]:
        """Each input's index and its tokens' states, shortest first, so that few are held."""
        lengths = [len(each.ids) for each in inputs]
        for batch in _batches(lengths):
            for index, states in zip(batch, self._run([inputs[i].ids for i in batch]), strict=True):
                yield index, states[: lengths[index]]


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        is_full = (len(batch) + 1) * lengths[index] > _BATCH_TOKENS
        if batch and (is_full or lengths[index] > lengths[batch[0]] * (1 + _MOST_PADDING) + 1):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def _compiled(tuning: Tuning, weights: Path, depth: int) -> Path:
    """The folder of the int8 graph in the user's cache, which the first caller builds."""
    recipe = Path(__file__).with_name("onnx_graph.py").read_bytes() + weights.read_bytes()
    digest = hashlib.sha256(recipe + tuning.base.sha256.encode()).hexdigest()[:16]
    cache = Path(os.environ.get("KGBUILD_CACHE") or user_cache_path("kgbuild"))
    folder = cache / "encoders" / f"{digest}-{depth}"
    if folder.exists():
        return folder
    from kgbuild.neural.onnx_graph import write_encoder

    partial = folder.with_suffix(".partial")
    try:
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                write_encoder(tuning.base, load_weights(weights), depth, partial)
                partial.rename(folder)
    except OSError as error:
        raise ModelError(
            f"{cache}: cannot store the compiled models ({error.strerror}). "
            "Set KGBUILD_CACHE to a folder with 600 MB free."
        ) from error
    return folder


@dataclass
class _OnnxRunner:
    folder: Path
    threads: int

    @cached_property
    def _loaded(self) -> tuple[Any, Floats, Floats]:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self.threads
        options.log_severity_level = 3
        try:
            return (
                onnxruntime.InferenceSession(
                    self.folder / "encoder.onnx", options, providers=["CPUExecutionProvider"]
                ),
                np.load(self.folder / "words.npy", mmap_mode="r"),
                np.load(self.folder / "positions.npy"),
            )
        except Exception as error:  # ONNX Runtime's errors have no narrower base.
            raise ModelError(f"{self.folder}: a damaged compiled model. Delete it.") from error

    def __call__(self, sequences: Sequence[Sequence[int]]) -> Floats:
        session, words, positions = self._loaded
        ids = np.zeros((len(sequences), max(map(len, sequences))), np.int64)
        mask = np.zeros(ids.shape, np.int32)
        for row, sequence in enumerate(sequences):
            ids[row, : len(sequence)], mask[row, : len(sequence)] = sequence, 1
        embeddings = words[ids] + positions[: ids.shape[1]]
        return np.asarray(session.run(None, {"embeddings": embeddings, "mask": mask})[0])


def _torch_runner(tuning: Tuning, weights: Path, depth: int, runtime: Runtime) -> _Run:
    import torch
    from safetensors.torch import load_file

    from kgbuild.neural.torch_encoder import TorchEncoder

    torch.set_num_threads(runtime.threads)
    encoder = TorchEncoder(tuning.base, tuning.ranks[:depth], runtime.device, torch.float32).eval()
    encoder.load_state_dict(load_file(weights), strict=False)

    def run(sequences: Sequence[Sequence[int]]) -> Floats:
        with torch.inference_mode():
            return np.asarray(encoder(sequences).cpu())

    return run
