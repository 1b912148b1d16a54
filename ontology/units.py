"""Derive units.qudt.tsv from QUDT's unit vocabulary, after a change to units.tsv.

python -m kgbuild.ontology.units VOCAB_QUDT-UNITS-ALL.ttl > ontology/units.qudt.tsv
"""

import sys
from pathlib import Path

from pyoxigraph import QuerySolutions, RdfFormat, Store

from kgbuild.quantities.lexicon import lexicon
from kgbuild.quantities.qudt import name_powers

CREDIT = (
    "# Names and conversion multipliers from the QUDT units vocabulary (https://qudt.org),\n"
    "# by QUDT.org, under CC BY 4.0. Reduced by units.py to what units.tsv can spell."
)
CURRENT_UNITS = """
    PREFIX qudt: <http://qudt.org/schema/qudt/>
    SELECT ?unit ?multiplier {
        ?unit a qudt:Unit ; qudt:conversionMultiplier ?multiplier .
        FILTER NOT EXISTS { ?unit qudt:deprecated true }
    } ORDER BY ?unit
"""


def main(vocabulary: Path) -> None:
    store = Store()
    store.load(path=vocabulary, format=RdfFormat.TURTLE)
    atoms = [*lexicon().symbols.values(), *lexicon().names.values()]
    known = {part for atom in atoms for part, _ in name_powers(atom.qudt)}
    solutions = store.query(CURRENT_UNITS)
    assert isinstance(solutions, QuerySolutions)
    print(CREDIT, "name\tmultiplier", sep="\n")
    for unit, multiplier in solutions:
        name = unit.value.rpartition("/")[2]
        if all(part in known for part, _ in name_powers(name)):
            print(f"{name}\t{float(multiplier.value):.12g}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
