"""The named queries of the ontology, each in SPARQL and in Cypher."""

import math
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from kgbuild.errors import KgbuildError


class UnknownQueryError(KgbuildError):
    """No named query has this name."""


class ParameterError(KgbuildError):
    """A named query has no such parameter, or cannot take the value."""


@dataclass(frozen=True, slots=True)
class Parameter:
    type: type[str] | type[float]
    description: str


@dataclass(frozen=True, slots=True, kw_only=True)
class NamedQuery:
    name: str
    description: str
    sparql: str
    cypher: str
    parameters: dict[str, Parameter]

    def bind(self, values: Mapping[str, object]) -> dict[str, str | float | None]:
        """A value of the right type for every parameter: None for one that is not set."""
        if unknown := sorted(values.keys() - self.parameters.keys()):
            known = ", ".join(self.parameters) or "none"
            raise ParameterError(f"{self.name} has no parameter {unknown[0]!r}; it takes {known}.")
        return {name: self._convert(name, values.get(name)) for name in self.parameters}

    def _convert(self, name: str, value: object) -> str | float | None:
        if value is None:
            return None
        if self.parameters[name].type is str:
            return str(value)
        try:
            number = float(str(value))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise ParameterError(f"{self.name} needs a number for {name}, not {value!r}.")
        return number


@cache
def named_queries() -> dict[str, NamedQuery]:
    folder = files("kgbuild.ontology") / "queries"
    return {
        name: NamedQuery(
            name=name,
            description=entry["description"],
            sparql=(folder / f"{name}.rq").read_text("utf-8"),
            cypher=(folder / f"{name}.cypher").read_text("utf-8"),
            parameters={
                key: Parameter(float if about["type"] == "number" else str, about["description"])
                for key, about in entry.get("parameters", {}).items()
            },
        )
        for name, entry in tomllib.loads((folder / "index.toml").read_text("utf-8")).items()
    }


def named_query(name: str) -> NamedQuery:
    queries = named_queries()
    if name not in queries:
        raise UnknownQueryError(f"No query is named {name!r}. There are: {', '.join(queries)}.")
    return queries[name]
