"""Benchmark scores in a paper's tables and prose."""

from collections.abc import Sequence

from kgbuild.paper import Paper
from kgbuild.record import Mention
from kgbuild.results.headlines import headlines
from kgbuild.results.metrics import is_lower_better, is_share, usual_name
from kgbuild.results.prose import prose_scores
from kgbuild.results.score import Score
from kgbuild.results.survey import Survey
from kgbuild.results.tables import table_scores

__all__ = ["Score", "find_scores", "is_lower_better", "is_share", "usual_name"]


def find_scores(paper: Paper, mentions: Sequence[Mention]) -> tuple[Score, ...]:
    """A paper's headline scores and the baselines that it quotes beside them, in reading order."""
    survey = Survey(paper, mentions)
    in_tables = [score for table in paper.tables for score in table_scores(survey, table)]
    return tuple(headlines(in_tables, list(prose_scores(survey))))
