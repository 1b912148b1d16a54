"""Words that name nothing outside the paper that wrote them."""

from functools import lru_cache

from kgbuild.linking.names import name_words, word_set

# A phrase that starts with one of these points at something in its own paper.
_POINTERS = word_set(
    "our we it its they their them this that these those each every all both other another "
    "such same some any several many most various different previous prior existing proposed "
    "following above former latter which one of and or in on for with to by from"
)
# A phrase made of these alone is a sort of thing, not a thing.
_COMMON = frozenset(
    name_words(
        "a an the of and or in on for with to et al state art "
        "two three four five six first second third last final single full whole entire total "
        "new novel simple basic standard general original current recent best better good high "
        "higher low lower large larger small smaller main overall average mean strong traditional "
        "conventional deep based end pre trained "
        "ablation algorithm amount analysis application approach architecture "
        "baseline benchmark case class component condition configuration control corpus data "
        "dataset design dev development difference domain effect evaluation example experiment "
        "experimental feature figure framework function gain group implementation improvement "
        "increase input item layer learning level material measure measurement mechanism method "
        "metric model modeling module network number objective operation output paper parameter "
        "part performance phase point prediction problem procedure process quality range rate "
        "representation research result run sample scheme score section set setting setup size "
        "solution stage step strategy structure study system table task technique term test "
        "testing time training type unit validation value variant version way work "
        "block classifier decoder decoding discriminator encoder encoding ensemble generalization "
        "generator inference loss neural optimization span visualization weight"
    )
)
# Common words that make a name together.
_NAMES = frozenset(["deep learning", "representation learning", "pre training"])


@lru_cache(maxsize=20_000)
def is_generic(name: str) -> bool:
    """Whether two papers that both write this would mean different things.

    >>> [is_generic(name) for name in ("our model", "the test set", "LSTM", "3")]
    [True, True, False, True]
    """
    words = name_words(name)
    if not words:
        return True
    if " ".join(words) in _NAMES:
        return False
    first = name.split()[0]
    if not first.isupper() and first.casefold() in _POINTERS and name != "In":
        return True
    letters = [word for word in words if word.isalpha()]
    is_variable = len(words) == 1 and len(words[0]) == 1
    return is_variable or all(word in _COMMON for word in letters)
