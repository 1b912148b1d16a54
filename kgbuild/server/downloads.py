"""Tables as files to save."""

from collections.abc import Sequence
from typing import Literal

from fastapi import Response

from kgbuild.analysis.comparison import Cell, to_latex, to_markdown
from kgbuild.tabular import to_csv

TableFormat = Literal["csv", "markdown", "latex"]


def table_file(name: str, grid: Sequence[Sequence[Cell]], format: TableFormat) -> Response:
    """The first row of `grid` is its header."""
    match format:
        case "csv":
            # The byte-order mark tells a spreadsheet that this is UTF-8.
            text = "\ufeff" + to_csv(list(map(str, grid[0])), grid[1:])
            suffix, media_type = "csv", "text/csv"
        case "markdown":
            text, suffix, media_type = to_markdown(grid), "md", "text/markdown"
        case "latex":
            text, suffix, media_type = to_latex(grid), "tex", "text/x-tex"
    headers = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"'}
    return Response(text, headers=headers, media_type=media_type)
