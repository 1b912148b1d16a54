"""A paper as read from one file: one text, and offsets into it."""

from bisect import bisect_right
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A stretch of text, in code points; `end` is exclusive."""

    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end:
            raise ValueError(f"need 0 <= start < end, got {self.start}:{self.end}")

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)


@dataclass(frozen=True, slots=True, kw_only=True)
class Metadata:
    """What a file says about its own paper. Absent is better than wrong."""

    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None  # Without a URL prefix.
    arxiv_id: str | None = None  # Without the version.
    arxiv_version: int | None = None
    venue: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    """The prose between one heading and the next."""

    heading: Span | None  # With its number, as printed.
    level: int  # 1 for a top-level section.
    sentences: tuple[Span, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    """A body cell that holds text, with the headers that govern it, outermost first."""

    span: Span
    row: int
    column: int
    row_headers: tuple[str, ...]
    column_headers: tuple[str, ...]
    bold: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    caption: Span | None
    cells: tuple[Cell, ...]
    stub_header: str = ""  # What heads the column of row headers, such as "Model".


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    """Only `sections` hold prose: tables, bylines and references are in no sentence."""

    metadata: Metadata
    text: str
    title: Span | None  # Where the title stands in `text`.
    sections: tuple[Section, ...]
    tables: tuple[Table, ...] = ()
    # (offset, page number) wherever the page changes, by offset; empty without pages.
    page_starts: tuple[tuple[int, int], ...] = ()

    @property
    def sentences(self) -> tuple[Span, ...]:
        return tuple(sentence for section in self.sections for sentence in section.sentences)

    def page_of(self, span: Span) -> int | None:
        index = bisect_right(self.page_starts, span.start, key=lambda start: start[0])
        return self.page_starts[index - 1][1] if index else None
