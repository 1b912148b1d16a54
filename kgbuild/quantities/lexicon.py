"""The units that the grammar knows, from ontology/units.tsv."""

import csv
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from kgbuild.quantities.text import LETTER

PREFIXES = {
    "a": ("atto", -18),
    "f": ("femto", -15),
    "p": ("pico", -12),
    "n": ("nano", -9),
    "μ": ("micro", -6),
    "m": ("milli", -3),
    "c": ("centi", -2),
    "d": ("deci", -1),
    "h": ("hecto", 2),
    "k": ("kilo", 3),
    "M": ("mega", 6),
    "G": ("giga", 9),
    "T": ("tera", 12),
    "P": ("peta", 15),
}
_WORD = re.compile(f"{LETTER}+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Atom:
    """One unit with its prefix, such as "km"."""

    symbol: str  # The same for every spelling.
    pint: str  # Without the prefix; empty if the unit has no certain SI value.
    qudt: str
    kind: str
    power_of_ten: int = 0


@dataclass(frozen=True, slots=True)
class Lexicon:
    symbols: dict[str, Atom]
    names: dict[str, Atom]  # In lower case.
    phrases: re.Pattern[str]  # The spellings that are more than a run of letters.

    def match(self, text: str, start: int) -> tuple[Atom, int] | None:
        """The unit that is spelled at `start`, and where it ends."""
        spelling = self.phrases.match(text, start) or _WORD.match(text, start)
        if not spelling:
            return None
        atom = self.symbols.get(spelling[0]) or self.names.get(spelling[0].lower())
        return (atom, spelling.end()) if atom else None


def read_table(name: str) -> list[dict[str, str]]:
    lines = files("kgbuild.ontology").joinpath(name).read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))


@cache
def lexicon() -> Lexicon:
    symbols: dict[str, Atom] = {}
    names: dict[str, Atom] = {}
    for row in read_table("units.tsv"):
        row_symbols = [symbol for symbol in row["symbols"].split("|") if symbol]
        row_names = [name for name in row["names"].split("|") if name]
        for prefix in ("", *row["prefixes"].split()):
            atom = _atom(row, (row_symbols or row_names)[0], prefix)
            for symbol in row_symbols:
                symbols[prefix + symbol] = atom
                if prefix == "μ":
                    symbols["u" + symbol] = symbols["μ " + symbol] = atom
            for name in row_names:
                spelled = PREFIXES[prefix][0] + name if prefix else name
                names[spelled] = names[spelled + "s"] = atom
    return Lexicon(symbols, names, _phrases(symbols, names))


def _atom(row: dict[str, str], symbol: str, prefix: str) -> Atom:
    atom = Atom(symbol=prefix + symbol, pint=row["pint"], qudt=row["qudt"], kind=row["kind"])
    if not prefix:
        return atom
    name, power = PREFIXES[prefix]
    return replace(atom, qudt=atom.qudt and name.capitalize() + atom.qudt, power_of_ten=power)


def _phrases(symbols: dict[str, Atom], names: dict[str, Atom]) -> re.Pattern[str]:
    options = []
    for spelling in sorted({*symbols, *names}, key=lambda spelling: (-len(spelling), spelling)):
        if not _WORD.fullmatch(spelling):
            option = re.escape(spelling) + (f"(?!{LETTER})" if spelling[-1].isalpha() else "")
            options.append(option if spelling in symbols else f"(?ai:{option})")
    return re.compile("|".join(options))
