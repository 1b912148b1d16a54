"""The papers that have the most in common with one, and what that is.

Only the paper's neighbourhood is read: its entities, the papers that name them, and the nearest
of those in full. Rarity is weighed here, so nothing stored depends on the rest of the graph.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import networkx as nx

from kgbuild.analysis.naming import named_in
from kgbuild.linked import Entity, LinkedPaper
from kgbuild.linking import is_close_match
from kgbuild.linking.generic import is_generic
from kgbuild.linking.names import core_words, name_key
from kgbuild.record import EntityKind, InformationUnit
from kgbuild.stores.catalog import Catalog
from kgbuild.stores.rows import PaperSummary

_WORD = "word:"
_CANDIDATES = 40
_MOST_EDGES = 20_000  # The commonest entities, which say least, are left out past this.
_STATED_PROBLEM = 10  # Stating a problem counts as this many mentions.
_UNSHARED = 0.3  # What only one paper names is often noise, and lowers its scores less.

# A node that a paper leads to: how much the paper makes of it, and by which entity.
_Links = dict[str, tuple[float, Entity]]


@dataclass(frozen=True, slots=True)
class RelatedPaper:
    paper: PaperSummary
    score: float  # From 0 to 1.
    shared: tuple[str, ...]  # The weightiest first. Entities, close matches, and words in quotes.


def related(catalog: Catalog, paper_id: str, limit: int = 10) -> list[RelatedPaper]:
    """Best first. A score is the mean of two cosines: of entities, and of their names' words."""
    candidates = _candidates(catalog, paper_id, max(limit, _CANDIDATES))
    papers = [catalog.paper(each) for each in (paper_id, *candidates)]
    graphs = (_entity_graph(catalog, papers), _word_graph(papers))
    answers = []
    for other in candidates:
        reasons: defaultdict[str, float] = defaultdict(float)
        for graph in graphs:
            for node in sorted(nx.common_neighbors(graph, paper_id, other)):
                ours, theirs = graph[paper_id][node], graph[other][node]
                reason = _reason(node, ours["entity"], theirs["entity"])
                reasons[reason] += ours["weight"] * theirs["weight"] / len(graphs)
        shared = tuple(sorted(reasons, key=lambda reason: -reasons[reason]))
        answers.append(
            RelatedPaper(catalog.summary(other), round(sum(reasons.values()), 4), shared)
        )
    answers.sort(key=lambda answer: (-answer.score, answer.paper.file, answer.paper.id))
    return answers[:limit]


def _candidates(catalog: Catalog, paper_id: str, count: int) -> list[str]:
    """The papers two steps away, by how rare and how often mentioned their shared entities are."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_node(paper_id)
    total, edges = catalog.count_papers(), 0
    for entity in sorted(catalog.entities_of(paper_id), key=lambda entity: entity.papers):
        if edges > _MOST_EDGES:
            break
        edges += entity.papers
        weight = _rarity(entity.papers, total)
        for named in (entity, *catalog.close_matches(entity.id)):
            for other, mentions in catalog.papers_of(named.id).items():
                graph.add_edge(other, entity.id, weight=weight * math.sqrt(mentions))
    scores: defaultdict[str, float] = defaultdict(float)
    for node, ours in graph[paper_id].items():
        for other in graph[node].keys() - {paper_id}:
            scores[other] += ours["weight"] * graph[node][other]["weight"]
    return sorted(scores, key=lambda other: (-scores[other], other))[:count]


def _entity_graph(catalog: Catalog, papers: Sequence[LinkedPaper]) -> "nx.Graph[str]":
    """An entity that closely matches one of the first paper's stands for that one."""
    own = {entity.id for entity in papers[0].entities}
    stands_for = {
        match.id: entity
        for entity in sorted(own)
        for match in catalog.close_matches(entity)
        if match.id not in own
    }
    counts = {
        entity.id: entity.papers for paper in papers for entity in catalog.entities_of(paper.id)
    }
    for match, entity_id in stands_for.items():
        counts[entity_id] += counts.get(match, 0)
    links = {
        paper.id: _links(paper, lambda entity: [stands_for.get(entity.id, entity.id)])
        for paper in papers
    }
    return _weighted(links, counts, catalog.count_papers())


def _word_graph(papers: Sequence[LinkedPaper]) -> "nx.Graph[str]":
    """Joins "abstractive summarization" to "sentence summarization", and SST-2 to SST-5."""

    def words(entity: Entity) -> list[str]:
        if entity.kind not in (EntityKind.PROBLEM, EntityKind.DATASET):
            return []
        return [_WORD + word for word in core_words(entity.label) if not is_generic(word)]

    links = {paper.id: _links(paper, words) for paper in papers}
    return _weighted(
        links, Counter(word for found in links.values() for word in found), len(papers)
    )


def _links(paper: LinkedPaper, nodes_of: Callable[[Entity], list[str]]) -> _Links:
    stated = named_in(paper, InformationUnit.RESEARCH_PROBLEM)
    mentions = {e: e.mentions + _STATED_PROBLEM * (e.id in stated) for e in paper.entities}
    links: _Links = {}
    for entity in sorted(mentions, key=lambda entity: -mentions[entity]):
        for node in nodes_of(entity):
            count, chief = links.get(node, (0, entity))
            links[node] = count + mentions[entity], chief
    return links


def _weighted(
    links: Mapping[str, _Links], counts: Mapping[str, int], total: int
) -> "nx.Graph[str]":
    """Papers and their nodes. The weights of a paper's edges have unit length."""
    graph: nx.Graph[str] = nx.Graph()
    for paper_id, found in links.items():
        weights = {
            node: math.sqrt(mentions)
            * _rarity(counts[node], total)
            * (_UNSHARED if counts[node] == 1 else 1)
            for node, (mentions, _) in found.items()
        }
        length = math.hypot(*weights.values())
        graph.add_node(paper_id)
        for node, (_, entity) in found.items():
            graph.add_edge(paper_id, node, weight=weights[node] / length, entity=entity)
    return graph


def _rarity(papers: int, total: int) -> float:
    return math.log(1 + total / papers)


def _reason(node: str, ours: Entity, theirs: Entity) -> str:
    if ours.key == theirs.key or name_key(ours.label) == name_key(theirs.label):
        return ours.label
    if node.startswith(_WORD) and not is_close_match(ours.label, theirs.label):
        return f"“{node.removeprefix(_WORD)}”"
    return f"{ours.label} ≈ {theirs.label}"
