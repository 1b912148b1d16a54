"""The shared entities that one paper names."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from kgbuild.linked import Entity
from kgbuild.linking.corrections import Correction, Merge, Split
from kgbuild.linking.generic import is_generic
from kgbuild.linking.glossary import Glossary, established_abbreviations
from kgbuild.linking.identifiers import entity_id
from kgbuild.linking.names import declared_kind
from kgbuild.linking.things import thing_name
from kgbuild.paper import Span
from kgbuild.record import EntityKind, InformationUnit, Record

# A name that no fact uses is kept if the paper comes back to it.
_SALIENT_MENTIONS = 2
_MOST_WORDS = 8
# A name's key, and the kind that its last word declares.
_Sense = tuple[str, EntityKind | None]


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
        self._kinds: dict[_Sense, EntityKind] = {}
        self._salient: set[str] = set()
        self._places: list[tuple[Span, str]] = []
        self.is_name = cache(self._is_name)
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
        kind = self._kinds.get(self._sense(name))
        return self.named(kind, name) if kind and self.is_name(name) else None

    def measured(self, phrase: str) -> str | None:
        """The entity of a measured thing, unless it is as vague as "the samples"."""
        if known := self.known(phrase):
            return known
        name = thing_name(phrase)
        if name is None or not self.is_name(name):
            return None
        return self.named(self._kinds.setdefault(self._sense(name), EntityKind.MATERIAL), name)

    def within(self, span: Span) -> tuple[str, ...]:
        """The entities that are mentioned inside a span."""
        first = bisect_left(self._places, span.start, key=lambda place: place[0].start)
        last = bisect_left(self._places, span.end, key=lambda place: place[0].start)
        return tuple(entity for place, entity in self._places[first:last] if span.contains(place))

    def _is_shareable(self, name: str) -> bool:
        return len(name.split()) <= _MOST_WORDS and self.is_name(name)

    def _is_name(self, name: str) -> bool:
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

    def _sense(self, name: str) -> _Sense:
        return self.spelled_out(name), declared_kind(name)

    def _vote_on_kinds(self, record: Record) -> None:
        """A name has one kind throughout a paper, and a research problem is a problem."""
        votes: defaultdict[_Sense, Counter[EntityKind]] = defaultdict(Counter)
        common_nouns = set()
        for mention in record.mentions:
            if self._is_shareable(name := mention.span.of(self._text)):
                votes[self._sense(name)][declared_kind(name) or mention.kind] += 1
                if name.islower() and not any(map(str.isdigit, name)):
                    common_nouns.add(self._sense(name))
        for sense, kinds in votes.items():
            if sense in common_nouns:  # "Real images" are data, but no data set.
                del kinds[EntityKind.DATASET]
            if kinds:
                self._kinds[sense] = max(sorted(kinds), key=kinds.__getitem__)
        for triple in record.triples:
            if triple.unit is InformationUnit.RESEARCH_PROBLEM:
                self._kinds[self._sense(triple.object.label)] = EntityKind.PROBLEM

    def _enter_mentions(self, record: Record) -> None:
        # Counted before merges, so that a merge changes only the papers that have its entities.
        repeats: Counter[tuple[str, EntityKind]] = Counter()
        for span in sorted(mention.span for mention in record.mentions):
            name = span.of(self._text)
            if identifier := self.known(name):
                self._mentions[identifier] += 1
                self._places.append((span, identifier))
                unmerged = self.spelled_out(name), self._kinds[self._sense(name)]
                repeats[unmerged] += 1
                if repeats[unmerged] >= _SALIENT_MENTIONS:
                    self._salient.add(identifier)
