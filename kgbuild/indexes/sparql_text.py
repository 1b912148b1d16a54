"""Checks a SPARQL query before it meets any data, and binds its parameters."""

import re
from collections.abc import Mapping

from pyoxigraph import Literal, Store

from kgbuild.indexes.errors import QueryError, check_unicode
from kgbuild.indexes.rows import Parameters

_TOKEN = re.compile(
    r"""
      \#[^\r\n]*                                    # comment
    | <[^<>"{}|^`\x00-\x20]*>                       # IRI
    | (?P<quote>'{3}|"{3}|'|")                      # string
        (?:\\.|(?!(?P=quote))[^\\])*+(?P=quote)?
    | \$(?P<parameter>\w+)
    | [?@][\w-]+                                    # variable or language tag
    | (?:[^\W\d][\w.-]*+)?:(?:[\w.:%-]|\\.)*+       # prefixed name
    | (?P<keyword>[^\W\d]\w*)
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u|U0000)00([4-7][0-9A-Fa-f])|\\.")
_UPDATES = {"ADD", "CLEAR", "COPY", "CREATE", "DELETE", "DROP", "INSERT", "LOAD", "MOVE"}
_UNKNOWN_PREFIX = "Prefix not found"


def prepare(query: str, parameters: Parameters, prefixes: Mapping[str, str]) -> str:
    """Return the text to run: well-formed, read-only, local, and with its parameters in place."""
    check_unicode(query, parameters)
    query = _check(query, prefixes)  # Before binding, so that positions are the user's own.
    given = {name: value for name, value in parameters.items() if value is not None}
    return _check(_bind(query, given), prefixes) if given else query


def _check(query: str, prefixes: Mapping[str, str]) -> str:
    """Spell out escaped letters, and let the engine parse the query with "service" misspelt.

    Oxigraph cannot turn SERVICE off, and splits words in places where the standard does not, so
    no tokeniser of ours can clear a query. A misspelling is harmless in a name, string or
    comment, and a syntax error exactly where the engine would have read the keyword.
    """
    unescaped = _ESCAPE.sub(_unescape_letter, query)
    try:
        Store().query(_misspell(unescaped), prefixes=dict(prefixes))
    except SyntaxError as error:
        raise QueryError(_refusal(unescaped) or _explain(error)) from None
    except (RuntimeError, ValueError) as error:
        raise QueryError(f"SPARQL: {error}") from None
    return unescaped


def _unescape_letter(escape: re.Match[str]) -> str:
    character = chr(int(escape[1], 16)) if escape[1] else ""
    return character if character.isalpha() else escape[0]


def _misspell(query: str) -> str:
    return re.sub("(?i)(?<=servic)e", lambda e: "q" if e[0] == "e" else "Q", query)


def _refusal(query: str) -> str | None:
    for token in _TOKEN.finditer(query):
        keyword = (token["keyword"] or "").upper()
        if keyword == "SERVICE":
            return "SERVICE is refused: a query reads this graph, never the network."
        if keyword in _UPDATES:
            return f"{keyword} is refused: queries are read-only. Use `kgbuild review` for changes."
    return None


def _explain(error: SyntaxError) -> str:
    message = " ".join(str(error).split())
    if _UNKNOWN_PREFIX in message:  # The engine buries this in a list of character classes.
        message = message.partition(": ")[0] + f": {_UNKNOWN_PREFIX}"
    return "SPARQL " + re.sub(r"^error at (\d+):(\d+)", r"error at line \1, column \2", message)


def _bind(query: str, parameters: Parameters) -> str:
    """Put a literal in place of each `$name`. The engine binds only variables that are selected."""
    used = {token["parameter"] for token in _TOKEN.finditer(query)}
    for name, value in parameters.items():
        if name not in used:
            raise QueryError(f"The query has no parameter ${name}.")
        if not isinstance(value, str | int | float):
            raise QueryError(f"${name} must be text, a number, true or false.")

    def replace(token: re.Match[str]) -> str:
        name = token["parameter"]
        return f" {Literal(parameters[name])} " if name in parameters else token[0]

    return _TOKEN.sub(replace, query)
