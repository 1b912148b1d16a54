"""Linking: parsed values, shared entities and the user's corrections, one paper at a time."""

from kgbuild.linking.closematch import blocking_tokens, is_close_match
from kgbuild.linking.corrections import Correction, Merge
from kgbuild.linking.glossary import entity_key
from kgbuild.linking.linker import accepted_only, link
from kgbuild.linking.names import name_key, name_words

__all__ = [
    "Correction",
    "Merge",
    "accepted_only",
    "blocking_tokens",
    "entity_key",
    "is_close_match",
    "link",
    "name_key",
    "name_words",
]
