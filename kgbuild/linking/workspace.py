"""What the facts of one paper have in common while it is linked."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kgbuild.linked import Evidence, Term
from kgbuild.linking.corrections import Correction
from kgbuild.linking.entities import EntityTable
from kgbuild.linking.identifiers import Identifiers, without_layout
from kgbuild.linking.names import single_spaced
from kgbuild.paper import Span
from kgbuild.record import Record


class Workspace:
    """One paper's IDs, entities and terms."""

    def __init__(self, record: Record, paper_id: str, corrections: Sequence[Correction]) -> None:
        self.paper = record.paper
        self.text = record.paper.text
        self.sentences = sorted(record.paper.sentences)
        self.ids = Identifiers(paper_id)
        self.entities = EntityTable(record, corrections)
        self.terms: dict[str, Term] = {}

    def words(self, span: Span) -> str:
        return single_spaced(span.of(self.text))

    def evidence(
        self, span: Span, highlights: Iterable[Span | None] = (), context: str = ""
    ) -> Evidence:
        return Evidence(
            span=span,
            text=span.of(self.text),
            page=self.paper.page_of(span),
            context=context,
            highlights=tuple(sorted({part for part in highlights if part and span.contains(part)})),
        )

    def place_of(self, span: Span) -> str:
        """Locates a span without offsets: by its sentence, and which such wording there it is."""
        index = bisect_right(self.sentences, span.start, key=lambda sentence: sentence.start)
        is_prose = index and self.sentences[index - 1].overlaps(span)
        sentence = self.sentences[index - 1] if is_prose else span
        repeats = self.text.count(span.of(self.text), sentence.start, span.start)
        return f"{sentence.of(self.text)}#{repeats}"

    def term_at(self, span: Span, label: str | None = None) -> str:
        """The ID of the term that stands at a span."""
        label = single_spaced(label) if label else self.words(span)
        entities = (self.entities.known(label), *self.entities.within(span))
        return self.term(label, self.place_of(span), entities)

    def term(self, label: str, place: str, entities: Iterable[str | None] = ()) -> str:
        """The ID of the term with this label at this place, which now names these entities too."""
        identifier = self.ids.of("t", without_layout(place), without_layout(label))
        term = self.terms.get(identifier, Term(id=identifier, label=label))
        named = dict.fromkeys(filter(None, (*term.entities, *entities)))
        self.terms[identifier] = replace(term, entities=tuple(named))
        return identifier

    def add_entity(self, term_id: str, entity: str | None) -> None:
        term = self.terms[term_id]
        if entity and entity not in term.entities:
            self.terms[term_id] = replace(term, entities=(*term.entities, entity))
