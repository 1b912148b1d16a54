"""Applies the user's verdicts to the facts whose fingerprints they name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from kgbuild.linked import Fact, LinkedMeasurement, Review, Statement, Term
from kgbuild.linking.corrections import Correction, Verdict
from kgbuild.linking.identifiers import fingerprint_of

F = TypeVar("F", bound=Fact)


class Verdicts:
    """Of several verdicts on one fact, the last decides whether it stays, and edits add up."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        self._verdicts = [verdict for verdict in corrections if isinstance(verdict, Verdict)]
        self._by_fact: defaultdict[str, dict[int, Verdict]] = defaultdict(dict)
        for order, verdict in enumerate(self._verdicts):
            self._by_fact[verdict.fact][order] = verdict
        self._seen: set[str] = set()

    def share(
        self, measurement: LinkedMeasurement, statement: Statement, terms: Mapping[str, Term]
    ) -> None:
        """Keeps "batch size, of, 32" and its measurement from disagreeing.

        A measurement follows its statement. A statement takes only a new value: the sentence may
        be read rightly where the quantity is not.
        """
        of_statement = self._by_fact[fingerprint_of(statement.id)]
        of_measurement = self._by_fact[fingerprint_of(measurement.id)]
        for order, verdict in list(of_measurement.items()):
            if quantity := verdict.values.get("quantity"):
                label = terms[statement.object].label
                label = (
                    label.replace(measurement.text, quantity)
                    if measurement.text in label
                    else quantity
                )
                of_statement[order] = replace(verdict, values={"object": label})
        for order, verdict in of_statement.items():
            names = {"object": "quantity", "subject": "entity"}
            values = {names[name]: text for name, text in verdict.values.items() if name in names}
            of_measurement.setdefault(order, replace(verdict, values=values))

    def apply(self, facts: Iterable[F], edit: Callable[[F, Mapping[str, str]], F]) -> list[F]:
        """The facts that are not rejected, with their edits made."""
        kept = []
        for fact in facts:
            self._seen.add(fingerprint_of(fact.id))
            verdicts = self._on(fact)
            values = {name: text for verdict in verdicts for name, text in verdict.values.items()}
            if not verdicts:
                kept.append(fact)
            elif verdicts[-1].action != "reject":
                review = Review.EDITED if values else Review.ACCEPTED
                review = Review.ADDED if fact.review is Review.ADDED else review
                kept.append(replace(edit(fact, values), review=review))
        return kept

    def rejects(self, fact: Fact) -> bool:
        self._seen.add(fingerprint_of(fact.id))
        return any(verdict.action == "reject" for verdict in self._on(fact)[-1:])

    def unmatched(self) -> list[Verdict]:
        return [verdict for verdict in self._verdicts if verdict.fact not in self._seen]

    def _on(self, fact: Fact) -> list[Verdict]:
        verdicts = self._by_fact.get(fingerprint_of(fact.id), {})
        return [verdicts[order] for order in sorted(verdicts)]
