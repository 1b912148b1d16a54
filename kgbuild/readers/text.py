"""The plain-text reader."""

from kgbuild.paper import Metadata, Paper
from kgbuild.readers.builder import PaperBuilder
from kgbuild.readers.typography import tidy


def read_text(text: str) -> Paper:
    builder = PaperBuilder()
    for paragraph in text.split("\n\n"):
        builder.add_paragraph(tidy(paragraph))
    return builder.finish(Metadata())
