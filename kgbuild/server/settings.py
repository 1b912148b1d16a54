"""How one service is set up."""

from dataclasses import dataclass, field

from kgbuild.pipeline.models import Models
from kgbuild.readers import MAX_BYTES
from kgbuild.readers.limits import MEGABYTE


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    query_seconds: float = 30
    query_memory_bytes: int = 2048 * MEGABYTE  # SPARQL's. The Cypher engine has its own.
    answer_rows: int = 100_000
    answer_bytes: int = 64 * MEGABYTE
    upload_bytes: int = MAX_BYTES
    request_bytes: int = MEGABYTE  # Of every body but an upload's.


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    limits: Limits = Limits()
    models: Models = field(default_factory=Models)
    jobs: int | None = None


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:.4g} MB"
