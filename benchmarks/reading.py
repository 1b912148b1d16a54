"""Measures the readers: titles, metadata, twin quantities, table scores and time.

python benchmarks/reading.py DATA_DIR
"""

import argparse
import csv
import io
import re
import time
from collections import Counter, defaultdict
from pathlib import Path

import pypdfium2 as pdfium

from kgbuild.paper import Paper
from kgbuild.quantities import candidates, parse_quantity
from kgbuild.readers import read_paper


def read(path: Path) -> Paper:
    return read_paper(path.name, path.read_bytes())


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def letters(text: str | None) -> str:
    return re.sub(r"[\W_]", "", (text or "").lower())


def report_titles(data: Path, papers: dict[str, Paper]) -> None:
    same = 0
    for row in rows(data / "papers.tsv"):
        title = papers[row["file"]].metadata.title
        if letters(title) == letters(row["grobid_title"]):
            same += 1
        else:
            print(f"  {row['file']}\n    ours:   {title}\n    GROBID: {row['grobid_title']}")
    print(f"titles equal to GROBID's: {same} of {len(papers)}")


def report_scores(data: Path, papers: dict[str, Paper]) -> None:
    printed = in_cells = 0
    for row in rows(data / "results.tsv"):
        paper = papers[row["file"]]
        score = re.compile(rf"(?<![\d.]){re.escape(row['score'].rstrip('%'))}(?!\d)")
        if row["score"] != "-" and score.search(paper.text):
            cells = (cell.span.of(paper.text) for table in paper.tables for cell in table.cells)
            printed += 1
            in_cells += any(map(score.search, cells))
    print(f"listed scores that are in a table cell: {in_cells} of the {printed} in the text read")


def quantities(paper: Paper) -> Counter[tuple[object, ...]]:
    sentences = (span.of(paper.text) for span in paper.sentences)
    return Counter(
        (quantity.value, quantity.low, quantity.high, quantity.unit.replace(" ", ""))
        for sentence in sentences
        for span in candidates(sentence)
        for quantity in parse_quantity(sentence.replace("µ", "μ"), span)
        if quantity.unit
    )


def report_formats(data: Path) -> None:
    by_doi = defaultdict(dict)
    for path in sorted((data / "formats").glob("*/*")):
        paper = read(path)
        found = paper.metadata
        print(f"  {path.name}: {found.doi}, {len(found.authors)} authors, {found.title}")
        by_doi[found.doi][path.parent.name] = paper
    for doi, twins in by_doi.items():
        if doi and len(twins) == 2:
            pdf = twins.pop("pdf")
            ((kind, xml),) = twins.items()
            expected = quantities(xml)
            same = (expected & quantities(pdf)).total()
            agree = [
                getattr(pdf.metadata, f) == getattr(xml.metadata, f) for f in ("title", "authors")
            ]
            print(f"{doi}: same title and authors as its {kind} twin: {all(agree)}")
            print(f"  quantities with a unit also in the PDF: {same} of {expected.total()}")


def report_growth(path: Path) -> None:
    source, repeated = pdfium.PdfDocument(path), pdfium.PdfDocument.new()
    for copies in range(1, 11):
        repeated.import_pages(source)
        if copies in (1, 10):
            repeated.save(saved := io.BytesIO())
            start = time.process_time()
            sentences = len(read_paper(path.name, saved.getvalue()).sentences)
            seconds = time.process_time() - start
            print(f"{len(repeated)} pages: {seconds:.2f} CPU s, {sentences} sentences")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    paths = sorted((data / "papers").glob("*.pdf"))
    start = time.process_time()
    papers = {path.name: read(path) for path in paths}
    seconds = time.process_time() - start
    pages = sum(len(pdfium.PdfDocument(path)) for path in paths)
    print(f"{pages} pages in {seconds:.1f} CPU s: {10 * seconds / pages:.2f} s for ten pages")
    report_growth(paths[0])
    report_titles(data, papers)
    report_scores(data, papers)
    report_formats(data)


if __name__ == "__main__":
    main()
