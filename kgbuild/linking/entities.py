"""The shared entities that one paper names."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from kgbuild.linked import Entity
from kgbuild.linking.corrections import Correction, Merge, Split
from kgbuild.linking.generic import is_generic
from kgbuild.linking.glossary import Glossary, established_abbreviations
from kgbuild.linking.identifiers import entity_id
from kgbuild.paper import Span
from kgbuild.record import EntityKind, InformationUnit, Record

# A name that no fact uses is kept if the paper comes back to it.
_SALIENT_MENTIONS = 2
_MOST_WORDS = 8


class EntityTable:
    """Resolves names to entities, and remembers them."""

    def __init__(self, record: Record, corrections: Sequence[Correction]) -> None:
        paper = record.paper
        self._text = paper.text
        self._title = paper.title
        self._glossary = Glossary(
            ". ".join(sentence.of(paper.text) for sentence in paper.sentences),
            established_abbreviations(),
        )
        self._moves = [move for move in corrections if isinstance(move, Merge | Split)]
        self.applied_moves: set[Merge | Split] = set()
        self._keys: dict[str, str] = {}  # By entity ID.
        self._resolved: dict[tuple[EntityKind, str], tuple[str, str]] = {}
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._mentions: Counter[str] = Counter()
        self._kinds: dict[str, EntityKind] = {}  # By a name's key.
        self._salient: set[str] = set()
        self._places: list[tuple[Span, str]] = []
        self._vote_on_kinds(record)
        self._enter_mentions(record)

    def named(self, kind: EntityKind, name: str) -> str:
        """The ID of the entity with this name."""
        if (kind, name) not in self._resolved:
            self._resolved[kind, name] = self._resolve(kind, name)
        identifier, label = self._resolved[kind, name]
        self._spellings[identifier][label] += 1
        return identifier

    def known(self, name: str) -> str | None:
        """The entity that the paper calls by this name elsewhere."""
        kind = self._kinds.get(self.spelled_out(name))
        return self.named(kind, name) if kind and self.is_name(name) else None

    def measured(self, name: str) -> str | None:
        """The entity of a measured thing, unless it is as vague as "the samples"."""
        if not self._is_shareable(name):
            return None
        return self.known(name) or self.named(EntityKind.MATERIAL, name)

    def within(self, span: Span) -> tuple[str, ...]:
        """The entities that are mentioned inside a span."""
        first = bisect_left(self._places, span.start, key=lambda place: place[0].start)
        last = bisect_left(self._places, span.end, key=lambda place: place[0].start)
        return tuple(entity for place, entity in self._places[first:last] if span.contains(place))

    def _is_shareable(self, name: str) -> bool:
        return len(name.split()) <= _MOST_WORDS and self.is_name(name)

    def is_name(self, name: str) -> bool:
        return not is_generic(self._glossary.without_asides(name))

    def spelled_out(self, name: str) -> str:
        """A name's key whatever its kind, and before any merge or split."""
        return self._glossary.resolve(EntityKind.METHOD, name)[0]

    def entities(self, used: Iterable[str]) -> tuple[Entity, ...]:
        """Those that facts use, and those that stand in the title or are mentioned repeatedly."""
        kept = {*used, *(self.within(self._title) if self._title else ())}
        kept |= self._salient
        return tuple(sorted(map(self._entity, kept), key=lambda entity: entity.key))

    def _entity(self, identifier: str) -> Entity:
        key, spellings = self._keys[identifier], self._spellings[identifier]
        return Entity(
            id=identifier,
            key=key,
            kind=EntityKind(key.partition(":")[0]),
            label=min(spellings, key=lambda label: (-spellings[label], label)),
            mentions=max(1, self._mentions[identifier]),
        )

    def _resolve(self, kind: EntityKind, name: str) -> tuple[str, str]:
        key, label = self._glossary.resolve(kind, name)
        key, label = f"{kind}:{key or name.strip()}", label or name.strip()
        for move in self._moves:
            if move.source == key:
                key, label = move.target, move.label
                self.applied_moves.add(move)
        self._keys[entity_id(key)] = key
        return entity_id(key), label

    def _vote_on_kinds(self, record: Record) -> None:
        """A name has one kind throughout a paper, and a research problem is a problem."""
        by_name: defaultdict[str, Counter[EntityKind]] = defaultdict(Counter)
        for mention in record.mentions:
            by_name[mention.span.of(self._text)][mention.kind] += 1
        votes: defaultdict[str, Counter[EntityKind]] = defaultdict(Counter)
        for name, kinds in by_name.items():
            if self._is_shareable(name):
                votes[self.spelled_out(name)].update(kinds)
        self._kinds = {
            key: max(sorted(kinds), key=kinds.__getitem__) for key, kinds in votes.items()
        }
        for triple in record.triples:
            if triple.unit is InformationUnit.RESEARCH_PROBLEM:
                self._kinds[self.spelled_out(triple.object.label)] = EntityKind.PROBLEM
        for measurement in record.measurements:
            name = measurement.entity.of(self._text) if measurement.entity else ""
            if self._is_shareable(name):
                self._kinds.setdefault(self.spelled_out(name), EntityKind.MATERIAL)

    def _enter_mentions(self, record: Record) -> None:
        kinds: dict[str, EntityKind | None] = {}
        # Counted before merges, so that a merge changes only the papers that have its entities.
        repeats: Counter[str] = Counter()
        for span in sorted(mention.span for mention in record.mentions):
            name = span.of(self._text)
            if name not in kinds:
                kinds[name] = (
                    self._kinds[self.spelled_out(name)] if self._is_shareable(name) else None
                )
            if kind := kinds[name]:
                identifier = self.named(kind, name)
                self._mentions[identifier] += 1
                self._places.append((span, identifier))
                repeats[self.spelled_out(name)] += 1
                if repeats[self.spelled_out(name)] >= _SALIENT_MENTIONS:
                    self._salient.add(identifier)
