"""When two spellings are one name."""

import re
import unicodedata
from functools import lru_cache

from kgbuild.record import EntityKind


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ELEMENT = (
    "A[cglmrstu]|B[aeikr]?|C[adeflmorsu]?|Dy|E[rsu]|F[emr]?|G[ade]|H[efgo]?|I[nr]?|Kr?|L[aiu]"
    "|M[gno]|N[abdeiop]?|Os?|P[abdmortu]?|R[abehnu]|S[bceimnr]?|T[abcehilm]|U|V|W|Xe|Yb?|Z[nr]"
)
_FORMULA = re.compile(rf"(?=.*[a-z])(?:(?:{_ELEMENT})[\d.]*)+[+−]?")
_ENGLISH_SYMBOLS = frozenset(["In", "As", "At", "No", "Be", "He", "Am", "Bi"])
# Letters, a number, or a sign that belongs to a name: C++, A*, C#, Cl−, 3′, P@1.
_WORD = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)*|[+*#−′@]")
_VERSION_MARK = re.compile(r"(?:\bv|\bversion|(?<=[A-Z])v)\.? ?(?=\d+\.\d)|\bv(?=\d)", re.I)
_POSSESSIVE = re.compile(r"['’]s\b")
_ACCENT = re.compile("[\u0300-\u036f]")
_BRITISH = re.compile(r"(?<=\w{3})[iy]s(?=ations?$|e[drs]?$|ing$)|(?<=\wel)l(?=ing$|e[dr]s?$)")
_OUR = re.compile(r"(?<=\w{3})our(?=s?$|hoods?$|al$)")
_IRREGULAR = {
    "analyses": "analysis",
    "biases": "bias",
    "corpora": "corpus",
    "criteria": "criterion",
    "dialog": "dialogue",
    "dialogs": "dialogue",
    "gases": "gas",
    "hypotheses": "hypothesis",
    "indices": "index",
    "matrices": "matrix",
    "mice": "mouse",
    "movies": "movie",
    "nuclei": "nucleus",
    "spectra": "spectrum",
    "viruses": "virus",
}
_INVARIANT = frozenset(["bias", "news", "series", "species", "lens", "bayes", "means"])
_ARTICLES = frozenset(["the", "a", "an"])
# Last words that only say what sort of thing is named.
_SORTS = {
    word: kind
    for kind, words in (
        (EntityKind.PROBLEM, "task problem"),
        (EntityKind.DATASET, "dataset corpus benchmark data"),
        (EntityKind.METRIC, "score metric"),
        (
            EntityKind.METHOD,
            "algorithm approach architecture framework method model optimizer system technique",
        ),
    )
    for word in words.split()
}


@lru_cache(maxsize=20_000)
def _normal_word(word: str) -> str:
    if word[-1] == "s" and word[-2:-1].isupper():
        return word[:-1].casefold()
    if word.isupper() and len(word) <= 5:  # An acronym: ATIS, POS.
        return word.casefold()
    word = _OUR.sub("or", word.casefold())
    word = _BRITISH.sub(lambda match: "" if match[0] == "l" else match[0][0] + "z", word)
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or word in _INVARIANT or word.endswith(("ss", "us", "is", "ics")):
        return "metric" if word == "metrics" else word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word.removesuffix("s")


def name_words(name: str) -> list[str]:
    """The words of a name, singular and in lower case. Only a formula keeps its capitals.

    >>> name_words("Bi-LSTMs"), name_words("Co oxidation"), name_words("CO₂")
    (['bi', 'lstm'], ['Co', 'oxidation'], ['co', '2'])
    """
    text = _ACCENT.sub("", unicodedata.normalize("NFKD", name)).replace("&", " and ")
    chunks = _VERSION_MARK.sub(" ", _POSSESSIVE.sub("", text)).split()
    words: list[str] = []
    for chunk in chunks:
        is_english = len(chunks) > 1 and chunk in _ENGLISH_SYMBOLS
        if not is_english and _FORMULA.fullmatch(chunk):
            words += _WORD.findall(chunk)
        else:
            words += map(_normal_word, _WORD.findall(chunk))
    return words


def looks_coined(word: str) -> bool:
    """Whether a word has a digit, or a capital that no sentence or title would give it."""
    return any(letter.isupper() or letter.isdigit() for letter in word[1:])


def _words_with_sort(name: str) -> list[str]:
    return name_words(re.sub(r"(?i)\b(data) (sets?)\b", r"\1\2", name))


@lru_cache(maxsize=20_000)
def declared_kind(name: str) -> EntityKind | None:
    """The kind that a name's last word gives it: a "parsing model" is not a "parsing task"."""
    words = _words_with_sort(name)
    return _SORTS.get(words[-1]) if len(words) > 1 else None


def core_words(name: str) -> list[str]:
    """The words of a name without its article and a last word that only says what sort it is."""
    words, chunks = _words_with_sort(name), name.split()
    if len(chunks) > 1 and chunks[0].casefold() in _ARTICLES:
        del words[0], chunks[0]
    while len(words) > 1 and words[-1] in _SORTS:
        # An "LSTM model" is an LSTM, but a "graph model" is not a "graph algorithm".
        is_loose = _SORTS[words[-1]] is EntityKind.METHOD or words[-1] == "data"
        if (
            is_loose
            and len(words) == 2
            and not (looks_coined(chunks[0]) or words[-1] == "optimizer")
        ):
            break
        words.pop()
    return words


def joined(words: list[str]) -> str:
    """Words without spaces, so that "Bi-LSTM" is "BiLSTM"; but "1 1" is not "11"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


@lru_cache(maxsize=20_000)
def name_key(name: str) -> str:
    """What all spellings of a name have in common.

    >>> name_key("the SQuAD v1.1 data set"), name_key("Neural Networks")
    ('squad1.1', 'neuralnetwork')
    """
    return joined(core_words(name))


def single_spaced(text: str) -> str:
    return " ".join(text.split())


def as_label(name: str) -> str:
    """A name as spelled, without its article, or the "data set" of "SNLI data set"."""
    chunks = re.sub(r"(?i)\b(data) (sets?)$", r"\1\2", single_spaced(name)).split(" ")
    if len(chunks) > 1 and chunks[0] in {"the", "The", "a", "an", "An"}:
        del chunks[0]
    shorter = " ".join(chunks[:-1])
    if shorter and looks_coined(chunks[-2]) and name_key(shorter) == name_key(name):
        return shorter
    return " ".join(chunks)
