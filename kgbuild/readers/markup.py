"""What the XML formats share: safe parsing, inline text, MathML and tables."""

import re
from collections.abc import Iterator
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from kgbuild.readers.errors import DOWNLOAD_AGAIN, SPLIT, ContentError
from kgbuild.readers.grids import Box
from kgbuild.readers.latex import from_latex
from kgbuild.readers.limits import MAX_COLUMNS, MAX_NESTING
from kgbuild.readers.typography import Script, typeset

Element: TypeAlias = etree._Element

_ENTITY = re.compile(r"&([A-Za-z][\w.-]{0,40});")
_INTERNAL_ENTITY = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+["']""")
_BARE_NUMBERS = re.compile(r"[\d,;–\- ]+")
_TEX_BODY = re.compile(r"\$+([^$]*)\$")
_SEPARATE = frozenset({"p", "s", "br", "break", "lb", "title", "label", "list-item", "item"})
_MATHML_SCRIPTS = {
    "msup": (Script.EXPONENT,),
    "msub": (Script.LOWERED,),
    "msubsup": (Script.LOWERED, Script.EXPONENT),
}
# What may stand inside a paragraph without being part of its sentences.
INSERTS = frozenset(
    {"fig", "fig-group", "table-wrap", "table-wrap-group", "boxed-text", "fn"}
    | {"list", "def-list", "figure", "table", "note"}
)
_UNREAD = INSERTS | {"disp-formula", "annotation", "annotation-xml", "alt-text", "object-id"}
_UNREAD |= {"supplementary-material", "preformat", "idno"}


def parse_xml(text: str) -> Element:
    """A tree without namespaces. No DTD or external entity is ever loaded."""
    declared = set(_INTERNAL_ENTITY.findall(text))

    def spell_out(entity: re.Match[str]) -> str:
        if entity[1] in declared:
            return entity[0]
        # An unknown one stays visible: dropping the "&mgr;" of "5 &mgr;g" would leave grams.
        return "".join(f"&#{ord(letter)};" for letter in html5.get(f"{entity[1]};", entity[0]))

    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    too_deep = ContentError(f"the XML is nested over the limit of {MAX_NESTING} levels", SPLIT)
    try:
        root = etree.fromstring(_ENTITY.sub(spell_out, text).lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise too_deep from error
        cause = f"the XML is truncated or malformed ({' '.join(error.msg.split())})"
        raise ContentError(cause, DOWNLOAD_AGAIN) from error
    if root.xpath("boolean(*" + "/*" * (MAX_NESTING - 1) + ")"):
        raise too_deep
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def text_of(element: Element | None) -> str:
    return "" if element is None else typeset(_pieces(element, Script.NORMAL))


def first_text(element: Element, *paths: str) -> str | None:
    """The text at the first of these paths that has any."""
    texts = (text_of(found) for path in paths for found in element.iterfind(path))
    return next(filter(None, texts), None)


def inserts_of(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag in INSERTS:
            yield child
        elif child.tag not in _UNREAD:
            yield from inserts_of(child)


def _pieces(element: Element, script: Script) -> Iterator[tuple[str, Script]]:
    yield element.text or "", script
    for child in element:
        gap = " " * (child.tag in _SEPARATE or child.tag == "disp-formula")
        yield gap, script
        yield from _inline(child, script)
        yield gap + (child.tail or ""), script


def _inline(element: Element, script: Script) -> Iterator[tuple[str, Script]]:
    tag = element.tag
    if tag in _UNREAD or (tag == "formula" and element.get("rend") != "inline"):
        return
    if tag == "math":
        yield typeset(_mathml(element, Script.NORMAL)), script
    elif tag == "tex-math":
        parent, body = element.getparent(), _TEX_BODY.search(element.text or "")
        if parent is None or parent.find("math") is None:
            yield from_latex(body[1] if body else element.text or ""), script
    else:
        yield from _pieces(
            element, script if script is Script.CITATION else _script(element, script)
        )


def _script(element: Element, outer: Script) -> Script:
    style = element.get("rend", "") if element.tag == "hi" else element.tag
    if style in ("sub", "subscript"):
        return Script.LOWERED
    if style in ("sup", "superscript"):
        return Script.CITATION if any(map(_is_mark, element.iter())) else Script.RAISED
    return Script.CITATION if _is_mark(element) else outer


def _is_mark(element: Element) -> bool:
    """Whether this is a bare number that points to a reference or a note."""
    kind = element.get("ref-type") or element.get("type")
    pointer = element.tag in ("xref", "ref") and kind in ("bibr", "fn", "table-fn", "foot")
    text = "".join(map(str, element.itertext())) if pointer else ""
    return _BARE_NUMBERS.fullmatch(text) is not None and not re.search(r"\d{4}", text)


def _mathml(element: Element, script: Script) -> Iterator[tuple[str, Script]]:
    if element.tag in _UNREAD:
        return
    text = " " if element.tag == "mspace" else (element.text or "").strip("\n\r\t ")
    yield f" {text} " if text in ("×", "±", "=", "<", ">", "≤", "≥") else text, script
    scripts = (script, *_MATHML_SCRIPTS.get(element.tag, ()))
    for index, child in enumerate(element):
        if index and element.tag == "mfrac":
            yield "/", script
        yield from _mathml(child, scripts[index] if index < len(scripts) else script)


def read_table(table: Element) -> tuple[list[Box], int]:
    """The boxes and the count of header rows of an HTML, CALS or TEI table."""
    rows = sorted(table.iter("tr", "row"), key=lambda row: _group_of(row) == "tfoot")
    names = [column.get("colname") for column in table.iter("colspec")]
    boxes = []
    filled_to: dict[int, int] = {}  # For each column, the first row that no span reaches.
    for number, row in enumerate(rows):
        column = 0
        for cell in row.iterchildren("td", "th", "cell", "entry"):
            while filled_to.get(column, 0) > number:
                column += 1
            box = _box(cell, number, column, names)
            if (column := column + box.columns) > MAX_COLUMNS:
                raise ContentError(f"a table is over the limit of {MAX_COLUMNS} columns", SPLIT)
            filled_to.update(dict.fromkeys(range(box.column, column), number + box.rows))
            boxes.append(box)
    return boxes, _count_header_rows(rows, boxes)


def _group_of(row: Element) -> str | None:
    return next((group.tag for group in row.iterancestors()), None)


def _box(cell: Element, row: int, column: int, names: list[str | None]) -> Box:
    first, last = cell.get("namest"), cell.get("nameend")
    named = names.index(last) - names.index(first) if first in names and last in names else 0
    text = text_of(cell) or " ".join(map(text_of, inserts_of(cell))).strip()
    bold = cell.xpath("boolean(.//bold | .//b | .//strong | .//hi[@rend='bold'])")
    return Box(
        text=text,
        row=row,
        column=column,
        rows=max(1, _count(cell, "rowspan", "rows"), _count(cell, "morerows") + 1),
        columns=max(1, _count(cell, "colspan", "cols"), named + 1),
        bold=bool(bold),
    )


def _count(cell: Element, *attributes: str) -> int:
    values = (cell.get(attribute, "").strip()[:9] for attribute in attributes)
    return next((int(value) for value in values if value.isdecimal()), 0)


def _count_header_rows(rows: list[Element], boxes: list[Box]) -> int:
    """Those marked as headers; else the first, and any that a spanning header leads to."""
    for count, row in enumerate(rows):
        labels = len(row) > 0 and all(cell.tag == "th" for cell in row)
        if not (labels or _group_of(row) == "thead" or row.get("role") == "label"):
            if count:
                return count
            break
    spanning = any(box.row == 0 and box.columns > 1 for box in boxes)
    return min(1 + spanning, len(rows) - 1)
