"""The Markdown reader: CommonMark, with the tables and mathematics that converters write."""

import re
from collections.abc import Iterator

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.token import Token

from kgbuild.paper import Paper
from kgbuild.readers.errors import SPLIT, ContentError
from kgbuild.readers.grids import Box
from kgbuild.readers.headings import is_usual, numbered_level
from kgbuild.readers.hyphens import Hyphenation
from kgbuild.readers.latex import from_latex
from kgbuild.readers.limits import MAX_NESTING
from kgbuild.readers.manuscript import Heading, Part, Rows, assemble, is_field, plain_lines
from kgbuild.readers.markup import read_table, text_of
from kgbuild.readers.typography import Script, tidy, typeset

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(\w+:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S)
_KEY = re.compile(r"^(\w+):(.*(?:\n[ \t-].*)*)", re.M)
_LIST_ITEM = re.compile(r"^\s*- (?:name:)?(.*)", re.M)
_DISPLAY = re.compile(r"\$\$(?:[^$]|\$(?!\$)){1,3000}?\$\$")
# Pandoc's rule, which leaves "$5 and $10" alone.
_FORMULA = re.compile(r"(?<!\\)\$(?=\S)([^$]{1,300}?)(?<=[^\s\\])\$(?!\d)")
_NOTE_MARK = re.compile(r"\[\^[\w-]{1,40}\]:?")
_PANDOC_SCRIPT = re.compile(r"\^([−+-]?\w{1,8})\^|(?<=[A-Za-z])~(\w{1,8})~")
_SCRIPTS = {
    "<sup>": Script.RAISED,
    "<sub>": Script.LOWERED,
    "</sup>": Script.NORMAL,
    "</sub>": Script.NORMAL,
}


def read_markdown(text: str) -> Paper:
    text = "\n".join(plain_lines(text))
    front = _FRONT_MATTER.match(text)
    source = _as_commonmark(text[front.end() if front else 0 :])
    tokens = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable("table").parse(source)
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        raise ContentError(f"the Markdown is nested over the limit of {MAX_NESTING} levels", SPLIT)
    parts = list(_parts(tokens, Hyphenation(source.splitlines(), typeset=False)))
    return assemble(parts, _fields(front[1]) if front else {})


def _fields(front_matter: str) -> dict[str, str]:
    """The strings and lists of strings of a YAML header."""
    fields = {}
    for key, value in _KEY.findall(front_matter):
        listed = value.strip().startswith("[")
        items = value.strip(" []").split(",") if listed else _LIST_ITEM.findall(value) or [value]
        if joined := "; ".join(tidy(item).strip("\"'>| ") for item in items):
            fields[key.lower().removesuffix("s")] = joined
    return fields


def _as_commonmark(text: str) -> str:
    text = _FORMULA.sub(lambda formula: _escaped(from_latex(formula[1])), _DISPLAY.sub("", text))
    return _PANDOC_SCRIPT.sub(
        lambda match: f"<sup>{match[1]}</sup>" if match[1] else f"<sub>{match[2]}</sub>",
        _NOTE_MARK.sub("", text),
    )


def _escaped(text: str) -> str:
    return re.sub(r"[*_^~<\[|`]", lambda mark: f"&#{ord(mark[0])};", text)


def _parts(tokens: list[Token], hyphenation: Hyphenation) -> Iterator[Part]:
    boxes: list[Box] = []
    row = column = 0
    for opening, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        if token.type == "html_block":
            yield from _html(token.content)
        elif token.type == "tr_close":
            row, column = row + 1, 0
        elif token.type == "table_close":
            yield Rows(boxes, header_rows=1)
            boxes, row = [], 0
        elif token.type == "inline" and opening.tag in ("th", "td"):
            text = hyphenation.join(_lines(token))
            boxes.append(Box(text=text, row=row, column=column, bold=_is_bold(token)))
            column += 1
        elif token.type == "inline":
            yield from _paragraph(opening, token, hyphenation)


def _paragraph(opening: Token, inline: Token, hyphenation: Hyphenation) -> Iterator[Part]:
    lines = _lines(inline)
    if not (text := hyphenation.join(lines)):
        return
    if opening.type == "heading_open":
        yield Heading(text, int(opening.tag[1]))
    elif _is_bold(inline) and inline.content.count("**") == 2 and _reads_as_heading(inline, text):
        yield Heading(text, (numbered_level(text) or 1) + 1)
    elif any(map(is_field, lines[1:])):
        yield from lines
    else:
        yield text


def _reads_as_heading(inline: Token, text: str) -> bool:
    """Converters from PDF and Word often write a heading as a bold paragraph."""
    return inline.content.endswith("**") and bool(is_usual(text) or numbered_level(text))


def _is_bold(inline: Token) -> bool:
    return any(child.type == "strong_open" for child in inline.children or ())


def _lines(inline: Token) -> list[str]:
    lines: list[list[tuple[str, Script]]] = [[]]
    script = Script.NORMAL
    link = ""
    for child in inline.children or ():
        if child.type in ("text", "code_inline"):
            lines[-1].append((child.content, script))
            link = "" if "://" in child.content else link
        elif child.type.endswith("break") or child.content.startswith("<br"):
            lines.append([])
        elif child.type == "html_inline":
            script = _SCRIPTS.get(child.content.lower(), script)
        elif child.type == "link_open":
            link = str(child.attrGet("href"))
        elif child.type == "link_close" and link.startswith("http"):
            lines[-1].append((f" ({link})", script))  # It may be where the code is.
    return list(filter(None, map(typeset, lines)))


def _html(block: str) -> Iterator[Part]:
    root = etree.HTML(f"<div>{block}</div>", etree.HTMLParser(remove_comments=True))
    etree.strip_elements(root, "script", "style", with_tail=False)
    if text := text_of(root):
        yield text
    for table in root.iter("table"):
        yield Rows(*read_table(table), caption=text_of(table.find("caption")))
