from kgbuild.results.systems import Entry, Systems


def test_a_row_is_named_with_its_group_and_what_it_adds_to():
    rows = [
        ("Single models", "1. OldNet† (Author et al., 2001)"),
        ("Single models", "NewNet"),
        ("Single models", "+ gates"),
        ("ENSEMBLES", "NewNet"),
    ]
    systems = Systems("NewNet: Tagging", "", lambda name: False)
    found = systems.of([Entry(headers, bold=0) for headers in rows])
    assert [(system.name, system.owner.is_own) for system in found] == [
        ("OldNet", False),
        ("NewNet", True),
        ("NewNet + gates", True),
        ("NewNet (ensemble)", True),
    ]
