import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.stores.grouping import Identity, group
from tests.builders import make_record

TITLE = "Firing clay at low temperature"


def grouped(**sources):
    """The names that end up together, as strings of their letters."""
    identities = {
        name: Identity.of(make_record(fields.pop("title", TITLE), f"Text {name}.", **fields).paper)
        for name, fields in sources.items()
    }
    return sorted("".join(sorted(names)) for names in group(identities).values())


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ({"doi": "10.0000/Clay"}, {"doi": "10.0000/clay", "title": "A garbled title"}),
        ({"arxiv_id": "0000.00001"}, {"arxiv_id": "0000.00001", "title": "A later title"}),
        ({"doi": "10.0000/clay"}, {"title": "FIRING CLAY at low-temperature."}),
        ({"doi": "10.0000/clay"}, {"doi": "10.48550/arXiv.0000.00001"}),
        ({"authors": ("First Author", "Second Writer")}, {"authors": ("F. Author",)}),
    ],
)
def test_one_paper(a, b):
    assert grouped(a=a, b=b) == ["ab"]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ({"doi": "10.0000/a"}, {"doi": "10.0000/b"}),
        ({"doi": "10.0000/a", "arxiv_id": "1"}, {"doi": "10.0000/b", "arxiv_id": "1"}),
        ({"arxiv_id": "0000.00001"}, {"arxiv_id": "0000.00002"}),
        ({"authors": ("First Author",)}, {"authors": ("Second Writer",)}),
        ({"title": None}, {"title": None}),
        ({"title": "1 Introduction"}, {"title": "1 Introduction"}),
        ({"title": "Supplementary Material"}, {"title": "Supplementary material"}),
        ({"title": "Firing clay, part 1"}, {"title": "Firing clay, part 2"}),
    ],
)
def test_two_papers(a, b):
    assert grouped(a=a, b=b) == ["a", "b"]


def test_a_source_that_fits_two_dois_joins_neither():
    assert grouped(a={"doi": "10.0000/a"}, b={"doi": "10.0000/b"}, c={}) == ["a", "b", "c"]


def test_a_preprint_joins_sources_that_share_nothing_else():
    published = {"doi": "10.0000/a", "arxiv_id": "1", "title": "The published title"}
    assert grouped(a=published, b={"arxiv_id": "1"}, c={}) == ["abc"]


def test_an_edit_to_the_text_keeps_the_id():
    first, second = (Identity.of(make_record(TITLE, text).paper) for text in ("One.", "Two."))
    assert group({"a": first}).keys() == group({"b": second}).keys()


maybe = st.sampled_from([None, "x", "y"])
identities = st.builds(
    Identity,
    doi=maybe,
    arxiv=maybe,
    title=maybe,
    text=st.sampled_from("stuv"),
    names=st.sampled_from([(), ("m",), ("n",)]),
)


@given(st.lists(identities, max_size=7), st.randoms())
def test_groups_partition_the_sources_in_any_order_and_never_join_two_dois(sources, random):
    items = [(str(number), identity) for number, identity in enumerate(sources)]
    papers = group(dict(items))
    random.shuffle(items)
    assert group(dict(items)) == papers
    assert sorted(name for names in papers.values() for name in names) == sorted(dict(items))
    for names in papers.values():
        assert len({sources[int(name)].doi for name in names} - {None}) <= 1
