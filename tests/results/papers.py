"""Records of short Markdown papers."""

from kgbuild.readers import read_paper
from tests.rules import annotate


def table(caption, *rows):
    """Rows are given as "Model | F1"."""
    header, *body = (f"| {row} |" for row in rows)
    rule = "|---" * (rows[0].count("|") + 1) + "|"
    return "\n".join([f"Table 1: {caption}", "", header, rule, *body])


def record_of(
    *blocks, title="A study of tagging", opening="We use the usual data sets.", mentions=()
):
    text = "\n\n".join([f"# {title}", "## 1 Experiments", opening, *blocks])
    return annotate(read_paper("paper.md", text.encode()), mentions=mentions)
