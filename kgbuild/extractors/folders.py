"""Where each model stands, and which version it is. Cheap to import."""

import hashlib
from importlib.resources import files
from pathlib import Path

from kgbuild.neural.pretrained import ModelError

_MODELS = ("measeval", "ncg", "mentions")
# Raise it when a change to the extractors' code alters what the same weights find.
_DECODER_VERSION = b"1"


def model_folder(models: Path | None, name: str) -> Path:
    """The user's model of that name if `models` has one, and otherwise the shipped one."""
    if models and not any((models / each).is_dir() for each in _MODELS):
        raise ModelError(
            f"{models}: holds no model; expected a folder named {' or '.join(_MODELS)}."
        )
    if models and (models / name).is_dir():
        return models / name
    return Path(str(files("kgbuild.models"))) / name


def model_versions(models: Path | None) -> dict[str, str]:
    return {name: _digest(model_folder(models, name)) for name in _MODELS}


def _digest(folder: Path) -> str:
    digest = hashlib.sha256(_DECODER_VERSION)
    for file in sorted([*folder.glob("*.safetensors"), *folder.glob("settings.json")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
