"""How a document sets its running text, against which everything else is judged."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from kgbuild.readers.pdf.lines import Line
from kgbuild.readers.pdf.page import Font

_PLAIN_WORD = re.compile(r"(?<![^ (“-])[a-z]{2,}(?![^ ,.;:)”-])")


@dataclass(frozen=True, slots=True)
class Body:
    size: float
    font: Font
    leading: float  # From baseline to baseline, in ems.
    width: float  # Of a column.

    def has_size(self, line: Line) -> bool:
        return abs(line.size - self.size) < 0.06 * self.size


def measure_body(pages: list[list[Line]]) -> Body:
    lines = [line for page in pages for line in page]
    prose = [line for line in lines if count_plain_words(line.text) >= 4] or lines
    settings: Counter[tuple[float, Font]] = Counter()
    for line in prose:
        settings[round(line.size * 2) / 2, line.font] += count_plain_words(line.text)
    size, font = settings.most_common(1)[0][0]
    prose = [line for line in prose if abs(line.size - size) <= 0.3]
    steps = Counter(round((b.baseline - a.baseline) / a.size, 1) for a, b in pairwise(prose))
    leading = next((step for step, _ in steps.most_common() if 0.9 < step < 3), 1.2)
    widths = sorted(line.width for line in prose)
    return Body(size, font, leading, widths[len(widths) * 2 // 3])


def count_plain_words(text: str) -> int:
    """Words in lower case, which fill prose and are scarce in names, labels and formulas."""
    return len(_PLAIN_WORD.findall(text))
