"""The blocks worth reading, in order, without the labels of figures that look like headings."""

import re
from itertools import dropwhile

from kgbuild.readers.headings import is_references, is_usual, numbered_level
from kgbuild.readers.pdf.blocks import Block, in_reading_order
from kgbuild.readers.pdf.body import Body
from kgbuild.readers.pdf.roles import Role, role_of

_FIRST_HEADING = re.compile(r"[1I][. ]")


def outline(pages: list[list[Block]], body: Body) -> list[tuple[Block, Role]]:
    ordered = [pair for blocks in pages for pair in _readable(blocks, body)]
    # Backwards, since a heading is known by what follows it.
    kept: list[tuple[Block, Role]] = []
    for block, role in reversed(ordered):
        if (
            role is not Role.HEADING
            or _is_evident(block, body)
            or (kept and _heads(block, *kept[-1], body))
        ):
            kept.append((block, role))
    return list(dropwhile(_is_masthead, reversed(kept)))


def _readable(blocks: list[Block], body: Body) -> list[tuple[Block, Role]]:
    roles = {block: role for block in blocks if (role := role_of(block, body)) is not Role.DEBRIS}
    return [(block, roles[block]) for block in in_reading_order(list(roles))]


def _is_masthead(pair: tuple[Block, Role]) -> bool:
    block, role = pair
    return role is Role.HEADING and not (is_usual(block.text) or _FIRST_HEADING.match(block.text))


def _is_evident(heading: Block, body: Body) -> bool:
    text = heading.text
    numbered = numbered_level(text) is not None and any(map(str.isdigit, text[:3]))
    return numbered or is_references(text) or (is_usual(text) and heading.first.size >= body.size)


def _heads(heading: Block, block: Block, role: Role, body: Body) -> bool:
    """Whether a block is the start of running text, right below a heading and in line with it."""
    step = (block.first.baseline - heading.last.baseline) / heading.last.size
    offset = min(abs(block.left - heading.left), abs(block.centre - heading.centre))
    running = block.first.font == body.font or block.right - block.left > 0.7 * body.width
    opens = role is Role.HEADING or (role is Role.PROSE and running)
    starts_sentence = not block.text.partition(" ")[0].islower()
    return opens and starts_sentence and 0 < step < 4 and offset < 2.5 * heading.first.size
