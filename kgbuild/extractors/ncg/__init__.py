"""Contributions, as SemEval-2021 Task 11 (NLPContributionGraph) defines them."""
