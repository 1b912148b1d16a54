"""The public base encoders, fetched by name."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from kgbuild.errors import KgbuildError


class ModelError(KgbuildError):
    """A model is missing, damaged, or not the one that was expected."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pretrained:
    name: str
    tokenizer: str  # The repository whose tokenizer.json it uses.
    sha256: str  # Of model.safetensors: adapters are worthless on any other weights.

    def config_file(self) -> Path:
        return _fetch(self.name, "config.json")

    def tokenizer_file(self) -> Path:
        return _fetch(self.tokenizer, "tokenizer.json")

    def weights_file(self) -> Path:
        path = _fetch(self.name, "model.safetensors")
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found != self.sha256:
            raise ModelError(
                f"{path}: these are not the weights of {self.name} that the model was trained on "
                f"(SHA-256 {found}, expected {self.sha256}). Delete the file and try again."
            )
        return path


ROBERTA_SQUAD = Pretrained(
    name="deepset/roberta-base-squad2",
    tokenizer="FacebookAI/roberta-base",
    sha256="ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7",
)


def _fetch(repository: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(repository, file)
    if isinstance(cached, str):
        return Path(cached)
    try:
        return Path(hf_hub_download(repository, file))
    except Exception as error:  # The hub passes on whatever its HTTP client raises.
        raise ModelError(
            f"could not download {file} of the model {repository} ({type(error).__name__}).\n"
            f"To work offline, run `hf download {repository} {file}` on a connected machine, "
            "copy its ~/.cache/huggingface folder here, and point HF_HOME to the copy."
        ) from error
