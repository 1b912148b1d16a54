"""Writes the papers that ORKG would take, and notes the others and what they all share."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from tempfile import TemporaryFile
from typing import BinaryIO

from kgbuild.exports.destinations import output_folder
from kgbuild.exports.orkg.ids import OrkgIds, Unmapped
from kgbuild.exports.orkg.names import Names
from kgbuild.exports.orkg.request import Json, metadata_request, paper_request
from kgbuild.exports.orkg.rows import RESERVED_HEADERS, Row, paper_rows
from kgbuild.exports.orkg.rules import MOST_CHARACTERS, fits, violations
from kgbuild.exports.selection import Selection
from kgbuild.linked import LinkedPaper
from kgbuild.tabular import to_csv

_MOST_REASONS = 3


class Upload:
    def __init__(self, selection: Selection, ids: OrkgIds) -> None:
        self.written = 0
        self.refused: dict[str, str] = {}
        self._selection = selection
        self._ids = ids
        self._unmapped: Counter[tuple[str, str]] = Counter()
        self._taken: dict[tuple[str, str], str] = {}  # The file that has each title and DOI.

    def write_requests(self, path: Path) -> None:
        with output_folder(path, _is_request) as folder:
            for paper, names in self._papers():
                request = paper_request(paper, self._selection.research_field, names)
                if self._admit(paper, names, request, violations(request)):
                    stem = re.sub(r"[^\w.-]+", "-", PurePath(paper.file).stem)[:50].strip(".-")
                    text = json.dumps(request, ensure_ascii=False, indent=1) + "\n"
                    (folder / f"{stem or 'paper'}.{paper.id}.json").write_bytes(text.encode())

    def write_csv(self, stream: BinaryIO) -> None:
        # The header depends on every row, so the rows wait on disk.
        widths = Counter(RESERVED_HEADERS)
        with TemporaryFile("w+") as waiting:
            for row in self._rows():
                widths |= Counter({header: len(cells) for header, cells in row.items()})
                print(json.dumps(row), file=waiting)
            headers = [*RESERVED_HEADERS, *sorted(widths.keys() - RESERVED_HEADERS)]
            stream.write(_line(header for header in headers for _ in range(widths[header])))
            waiting.seek(0)
            for row in map(json.loads, waiting):
                cells: list[str] = []
                for header in headers:
                    filled = row.get(header, [])
                    cells += filled + [""] * (widths[header] - len(filled))
                stream.write(_line(cells))

    def unmapped(self) -> tuple[Unmapped, ...]:
        shared = (Unmapped(*name, papers) for name, papers in self._unmapped.items() if papers > 1)
        return tuple(sorted(shared, key=lambda item: (-item.papers, item.kind, item.label)))

    def _papers(self) -> Iterator[tuple[LinkedPaper, Names]]:
        for paper in self._selection.papers():
            yield paper, Names(self._ids, self._selection.catalog.entities_of(paper.id))

    def _rows(self) -> Iterator[Row]:
        for paper, names in self._papers():
            metadata = metadata_request(paper.metadata, self._selection.research_field)
            rows = paper_rows(paper, metadata, names)
            # The CSV import fetches the title of a paper that has a DOI.
            faults = violations(metadata | {"title": metadata["title"] or paper.metadata.doi or ""})
            faults += [
                f"{cell[:60]!r} is longer than {MOST_CHARACTERS:,} characters"
                for row in rows
                for header, cells in row.items()
                for cell in cells
                if header != "paper:authors" and not fits(cell)
            ]
            if self._admit(paper, names, metadata, faults):
                yield from rows

    def _admit(self, paper: LinkedPaper, names: Names, request: Json, faults: list[str]) -> bool:
        claims = [("title", request["title"].lower()), ("DOI", (paper.metadata.doi or "").lower())]
        claims = [claim for claim in claims if claim[1]]
        faults += [f"{self._taken[c]} has the same {c[0]}" for c in claims if c in self._taken]
        if faults:
            name = f"{paper.file} ({paper.id})" if paper.file in self.refused else paper.file
            self.refused[name] = "; ".join(list(dict.fromkeys(faults))[:_MOST_REASONS])
            return False
        self._taken.update(dict.fromkeys(claims, paper.file))
        self._unmapped.update(names.unmapped)
        self.written += 1
        return True


def _line(cells: Iterable[str]) -> bytes:
    return to_csv(list(cells), ()).encode()


def _is_request(file: Path) -> bool:
    return (
        file.suffix == ".json"
        and file.is_file()
        and b'\n "extraction_method": "AUTOMATIC"' in file.read_bytes()
    )
