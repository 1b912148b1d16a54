"""Inline LaTeX as plain text, as far as quantities need it."""

import re
from html.entities import html5

from kgbuild.readers.typography import Script, typeset

_TOKEN = re.compile(r"([_^])\s*(\{[^{}]*\}|\S)|([^_^]+)")
_COMMAND = re.compile(r"\\(?:([A-Za-z]+) ?|(.))")
_GROUP = re.compile(r"(?<![_^])\{([^{}]*)\}")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_SILENT = re.compile(r"rm|bf|it|left|right|(?:math|text)[a-z]*|operatorname|displaystyle")
# HTML names most other symbols as LaTeX does.
_SYMBOLS = {"circ": "°", "degree": "°", "cdot": "·", "infty": "∞", "AA": "Å", "to": "→"}
_SPACED = frozenset({"times", "pm", "le", "leq", "ge", "geq", "approx"})


def from_latex(formula: str) -> str:
    formula = _FRACTION.sub(r"\1/\2", formula).replace("~", " ")
    pieces = []
    for sign, script, plain in _TOKEN.findall(_GROUP.sub(r"\1", _COMMAND.sub(_symbol, formula))):
        kind = {"^": Script.EXPONENT, "_": Script.LOWERED, "": Script.NORMAL}[sign]
        pieces.append(((script or plain).replace("{", "").replace("}", ""), kind))
    return typeset(pieces)


def _symbol(command: re.Match[str]) -> str:
    name, escaped = command.groups()
    if name is None:
        return " " if escaped in ",;: " else escaped.replace("!", "")
    if _SILENT.fullmatch(name):
        return ""
    symbol = _SYMBOLS.get(name) or html5.get(f"{name.removeprefix('up')};", f" {name} ")
    return f" {symbol} " if name in _SPACED else symbol
