"""How one paper's shared things are named to ORKG, in both import formats."""

from collections.abc import Iterable

from kgbuild.exports.orkg.ids import PREDICATE, OrkgIds
from kgbuild.record import InformationUnit
from kgbuild.stores.rows import SharedEntity

# ORKG's current vocabulary. The RDF keeps the legacy benchmark shape, which SciQA queries.
PROBLEM = "P32"
CODE = "P4077"
MODEL = "P1004"
BENCHMARK = "PWC_HAS_BENCHMARK"
DATASET = "P2005"
EVALUATION = "P34"
QUANTITY_KIND = "P45074"
QUANTITY_VALUE = "P45073"
NUMERIC_VALUE = "P45075"
HAS_UNIT = "P45076"
DESCRIPTION = "description"
HAS = "P16"

# Not Model and Dataset: their predicates lead to the named models and data sets.
UNIT_PREDICATES = {
    InformationUnit.APPROACH: "HAS_APPROACH",
    InformationUnit.EXPERIMENTAL_SETUP: "P69015",
    InformationUnit.RESULTS: "P6001",
    InformationUnit.TASKS: "P97050",
}
_KNOWN_PREDICATES = {"has": HAS, "yields": "P1", "employs": "P2"}


class Names:
    """Looks up ORKG IDs, and remembers what had none."""

    def __init__(self, ids: OrkgIds, entities: Iterable[SharedEntity]) -> None:
        self._ids = ids
        self.entities = {entity.id: entity for entity in entities}
        self.unmapped: set[tuple[str, str]] = set()

    def mapped(self, kind: str, label: str) -> str | None:
        found = self._ids.get(kind, label)
        if found is None and kind == PREDICATE:
            found = _KNOWN_PREDICATES.get(label)
        if found is None:
            self.unmapped.add((str(kind), label))
        return found
