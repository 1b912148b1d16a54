"""Which sources are one paper. The answer depends on the set of sources, never on their order."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from kgbuild.paper import Paper

_ARXIV_DOI = "10.48550/arxiv."
_SHORTEST_TITLE = 8
# Headings that unrelated documents share.
_GENERIC_TITLE = re.compile(
    r"\d*(abstract|acknowledge?ments?|appendix.?|background|bookreviews?|chapter\d+|conclusions?"
    r"|(tableof)?contents|correction|corrigendum|editorial|foreword|introduction|lettertotheeditor"
    r"|(materialsand)?methods|(original|research|review)(article|paper|research)|references"
    r"|results(anddiscussion)?|supp(lementa(l|ry)|orting)(data|information|materials?)"
    r"|untitled(document)?)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Identity:
    """What tells one source's paper from another's, normalised."""

    doi: str | None
    arxiv: str | None
    title: str | None
    text: str  # A hash of the text without its spaces.
    names: tuple[str, ...]  # The words of the authors' names.

    @classmethod
    def of(cls, paper: Paper) -> Self:
        metadata = paper.metadata
        doi, arxiv = (metadata.doi or "").lower(), (metadata.arxiv_id or "").lower()
        if doi.startswith(_ARXIV_DOI):
            # It names the preprint, and must not keep that apart from the published paper.
            doi, arxiv = "", doi.removeprefix(_ARXIV_DOI)
        title = _letters(metadata.title or "")
        is_telling = len(title) >= _SHORTEST_TITLE and not _GENERIC_TITLE.fullmatch(title)
        words = {_letters(word) for author in metadata.authors for word in author.split()}
        return cls(
            doi=doi or None,
            arxiv=arxiv or None,
            title=title if is_telling else None,
            text=_hash("".join(paper.text.split())),
            names=tuple(sorted(word for word in words if len(word) > 1)),
        )

    @property
    def keys(self) -> tuple[str, ...]:
        """Strongest first. Sources of one paper are always connected by shared keys."""
        return tuple(f"{kind}:{value}" for kind in _KINDS if (value := getattr(self, kind)))


_KINDS = ("doi", "arxiv", "title", "text")


def group(sources: Mapping[str, Identity]) -> dict[str, list[str]]:
    """The digests of the sources, by paper ID.

    Sources with one DOI are one paper, and so are sources without a DOI that have one arXiv
    identifier. Weaker keys then join these groups, unless that would join any that disagree.
    """
    by_seed: dict[str, list[str]] = {}
    for digest, identity in sorted(sources.items()):
        by_seed.setdefault(_seed(identity), []).append(digest)
    groups = list(by_seed.values())
    for kind in _KINDS[1:]:
        joined = []
        for linked in _components(groups, sources, kind):
            members = [digest for digests in linked for digest in digests]
            identities = [sources[digest] for digest in members]
            joined += linked if _disagree(identities, kind) else [members]
        groups = joined
    papers = [([sources[digest] for digest in digests], digests) for digests in groups]
    titles = Counter(title for identities, _ in papers for title in _values(identities, "title"))
    return {_paper_id(identities, titles): digests for identities, digests in papers}


def is_same_paper(first: Sequence[Identity], second: Sequence[Identity]) -> bool:
    """Whether the sources that a paper once had, and those that one has now, are one paper."""
    for kind in _KINDS:
        if _values(first, kind) & _values(second, kind):
            return not _disagree([*first, *second], kind)
    return False


def _seed(identity: Identity) -> str:
    # A title alone is no seed: its sources may have different authors.
    return identity.keys[0] if identity.doi or identity.arxiv else identity.keys[-1]


def _components(
    groups: list[list[str]], sources: Mapping[str, Identity], kind: str
) -> Iterator[list[list[str]]]:
    components: list[tuple[set[str], list[list[str]]]] = []
    for digests in groups:
        values, linked = _values([sources[digest] for digest in digests], kind), [digests]
        for other in [component for component in components if component[0] & values]:
            components.remove(other)
            values |= other[0]
            linked += other[1]
        components.append((values, linked))
    return (linked for _, linked in components)


def _disagree(identities: Sequence[Identity], kind: str) -> bool:
    """Whether anything stronger than a shared key of `kind` tells these sources apart."""
    if any(len(_values(identities, stronger)) > 1 for stronger in _KINDS[: _KINDS.index(kind)]):
        return True
    bylines = [set(identity.names) for identity in identities if identity.names]
    return kind == "title" and bool(bylines) and not set.intersection(*bylines)


def _values(identities: Sequence[Identity], kind: str) -> set[str]:
    return {getattr(identity, kind) for identity in identities} - {None}


def _paper_id(identities: Sequence[Identity], groups_by_title: Counter[str]) -> str:
    """Hashes the strongest key that is this group's alone, so IDs seldom change and never clash."""
    keys = {_seed(identity) for identity in identities}
    keys |= {f"title:{t}" for t in _values(identities, "title") if groups_by_title[t] == 1}
    return "p" + _hash(min(keys, key=lambda key: (_KINDS.index(key.partition(":")[0]), key)))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:14]
