"""A model's settings, which stand in its folder beside its weights."""

from pathlib import Path
from typing import Self

from pydantic import (
    BaseModel,
    ConfigDict,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
)

from kgbuild.neural.pretrained import ROBERTA_SQUAD, ModelError, Pretrained

SETTINGS_FILE = "settings.json"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a settings file, or a model folder's. What it leaves out has its default."""
        path = path / SETTINGS_FILE if path.is_dir() else path
        try:
            return cls.model_validate_json(path.read_bytes())
        except OSError as error:
            raise ModelError(f"{path}: {error.strerror}.") from error
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "not a settings file"
            raise ModelError(f"{path}: {place}: {fault['msg']}.") from error

    def save(self, folder: Path) -> None:
        (folder / SETTINGS_FILE).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")


class Tuning(Settings):
    """How one encoder is adapted."""

    base: Pretrained = ROBERTA_SQUAD
    layers: PositiveInt = 12
    frozen_layers: NonNegativeInt = 3
    rank: PositiveInt = 16
    epochs: PositiveInt = 5
    batch_size: PositiveInt = 8
    adapter_rate: PositiveFloat = 6e-4
    head_rate: PositiveFloat = 1e-3
    seed: int = 0

    @property
    def ranks(self) -> list[int]:
        """The adapters' rank in each layer; 0 in a frozen one."""
        return [self.rank * (layer >= self.frozen_layers) for layer in range(self.layers)]
