"""Where every reader puts what it finds, so that all formats give the same kind of Paper."""

from collections.abc import Sequence

from kgbuild.paper import Cell, Metadata, Paper, Section, Span, Table
from kgbuild.readers.grids import Box, Grid
from kgbuild.readers.headings import is_references
from kgbuild.readers.sentences import split_sentences


class PaperBuilder:
    """Takes tidy text in reading order, and leaves out whatever stands under "References"."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._title: Span | None = None
        self._sections: list[Section] = []
        self._tables: list[Table] = []
        self._page_starts: list[tuple[int, int]] = []
        self._heading: Span | None = None
        self._level = 1
        self._sentences: list[Span] = []
        self._in_references = False

    def turn_to(self, page: int, ahead: int = 0) -> None:
        """Note the page of the text added next, from `ahead` characters into it."""
        offset = self._length + ahead
        while self._page_starts and self._page_starts[-1][0] >= offset:
            self._page_starts.pop()
        if not self._page_starts or self._page_starts[-1][1] != page:
            self._page_starts.append((offset, page))

    def add_title(self, text: str | None) -> None:
        if text:
            self._title = self._write(text)

    def start_section(self, heading: str | None, level: int = 1) -> None:
        if self._heading or self._sentences:
            self._sections.append(
                Section(heading=self._heading, level=self._level, sentences=tuple(self._sentences))
            )
        self._in_references = is_references(heading or "")
        self._heading = self._write(heading) if heading and not self._in_references else None
        self._level = level
        self._sentences = []

    def add_paragraph(self, text: str) -> None:
        if text and not self._in_references:
            start = self._write(text).start
            self._sentences.extend(span.shifted(start) for span in split_sentences(text))

    def add_table(self, caption: str, boxes: Sequence[Box], header_rows: int) -> None:
        grid = Grid(boxes, header_rows)
        if not (caption or grid.rows):
            return
        caption_span = self._write(caption, "\n" if grid.rows else "\n\n") if caption else None
        spans = {}
        for row in grid.rows:
            for box, following in zip(row, [*row[1:], None], strict=True):
                row_end = "\n\n" if row is grid.rows[-1] else "\n"
                spans[box] = self._write(box.text, "\t" if following else row_end)
        cells = tuple(
            Cell(
                span=spans[box],
                row=box.row,
                column=box.column,
                row_headers=headers.of_row,
                column_headers=headers.of_column,
                bold=box.bold,
            )
            for box, headers in grid.cells()
        )
        self._tables.append(Table(caption=caption_span, cells=cells, stub_header=grid.stub_header))

    def finish(self, metadata: Metadata) -> Paper:
        self.start_section(None)
        text = "".join(self._parts).rstrip("\n")
        return Paper(
            metadata=metadata,
            text=text,
            title=self._title,
            sections=tuple(self._sections),
            tables=tuple(self._tables),
            page_starts=tuple(start for start in self._page_starts if start[0] < len(text)),
        )

    def _write(self, text: str, ending: str = "\n\n") -> Span:
        span = Span(self._length, self._length + len(text))
        self._parts += (text, ending)
        self._length = span.end + len(ending)
        return span
