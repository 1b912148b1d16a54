"""QUDT's IRI for a written unit, from the names in ontology/units.qudt.tsv."""

import re
from functools import cache, lru_cache

from kgbuild.quantities.lexicon import read_table
from kgbuild.quantities.units import Factor

_NAMESPACE = "http://qudt.org/vocab/unit/"

Powers = tuple[tuple[str, int], ...]


@lru_cache(maxsize=4096)
def qudt_iri(factors: tuple[Factor, ...]) -> str | None:
    if not all(factor.atom.qudt and factor.per == 1 for factor in factors):
        return None
    powers = sorted(
        (name, power * factor.exponent)
        for factor in factors
        for name, power in name_powers(factor.atom.qudt)
    )
    name = _names().get(tuple(powers))
    return _NAMESPACE + name if name else None


def name_powers(name: str) -> Powers:
    """Take a QUDT name apart: "M2-PER-SEC" is M to the 2 and SEC to the -1."""
    powers, sign = [], 1
    for part in name.split("-"):
        if part == "PER":
            sign = -1
        else:
            base = re.sub(r"[2-9]$", "", part)
            powers.append((base, sign * int(part.removeprefix(base) or 1)))
    return tuple(sorted(powers))


@cache
def _names() -> dict[Powers, str]:
    return {name_powers(row["name"]): row["name"] for row in read_table("units.qudt.tsv")}
