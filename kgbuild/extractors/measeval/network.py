"""The measurement model's inputs and heads, after CONNER (Cao et al., 2021)."""

from collections.abc import Sequence

from kgbuild.corpora.measeval import ENTITY, PROPERTY, QUALIFIER, QUANTITY
from kgbuild.neural.crf import Chunk, tag_count
from kgbuild.neural.heads import Array, Shapes, Weights, linear, linear_shapes, relu
from kgbuild.neural.tokens import Tokens, WordTokenizer

WEIGHTS_FILE = "weights.safetensors"
ROLES = (ENTITY, PROPERTY, QUALIFIER)
QUALIFIED = (QUANTITY, ENTITY, PROPERTY)
MODIFIERS = ("IsRange", "IsCount", "IsApproximate", "IsList", "IsMean", "IsMedian", "HasTolerance")
_HIDDEN = 256


def head_shapes(width: int) -> Shapes:
    tags, pointers = tag_count(1), 2 * len(ROLES)
    return {"transitions": (tags, tags)} | linear_shapes(
        tags=(width, tags),
        pointer=(width, 2),
        modifiers=(width, len(MODIFIERS)),
        roles=(width, pointers),
        role_word=(width, _HIDDEN),
        role_quantity=(width, _HIDDEN),
        role_pair=(_HIDDEN, pointers),
        qualified=(width, len(QUALIFIED)),
    )


def ask_about(tokenizer: WordTokenizer, words: Sequence[str], quantity: Chunk) -> Tokens:
    """The sentence with one quantity marked, after a question such as the encoder once learnt."""
    first, end = quantity.first, quantity.last + 1
    asked = [" " + words[first].lstrip(), *words[first + 1 : end]]
    marked = [*words[:first], " «", *asked, " »", *words[end:]]
    tokens = tokenizer.encode(marked, ["What", " is", *asked[:8], "?"])
    starts = tokens.word_starts
    return Tokens(tokens.ids, starts[:first] + starts[first + 1 : end + 1] + starts[end + 2 :])


def pooled(word_states: Array, chunk: Chunk) -> Array:
    return word_states[chunk.first : chunk.last + 1].mean(0)


def role_logits(weights: Weights, states: Array, tokens: Tokens, quantity: Chunk) -> Array:
    """Start and end scores, indexed by (position, role, end). Position 0 means "none"."""
    positions = states[[0, *tokens.word_starts]]
    asked = linear(weights, "role_quantity", pooled(positions[1:], quantity))
    pairs = linear(weights, "role_pair", relu(linear(weights, "role_word", positions) + asked))
    return (linear(weights, "roles", positions) + pairs).reshape(-1, len(ROLES), 2)
