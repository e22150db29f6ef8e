import pytest

from tests.visuals.rules.found import found, names, offered, only

STEPS = "1. **Soak**: cover the beans.\n2. **Drain**: pour the water off.\n3. **Boil**: cook them well."
TERMS = "- **Wind**: turns a turbine's blades\n- **Sun**: falls on a panel\n- **Tide**: fills a walled basin"


def test_a_nested_list_becomes_a_tree_under_its_heading():
    tree = only("## Animals\n\n- Mammals\n  - Whale\n  - Bat\n- Birds\n  - Owl\n  - Wren").figure
    assert tree.root.label == "Animals"
    assert [leaf.label for leaf in tree.root.children[1].children] == ["Owl", "Wren"]


def test_a_list_of_terms_needs_words_that_make_it_a_group():
    assert found(f"## Thoughts\n\nRemember this.\n\n{TERMS}") == []
    assert only(f"Clean sources of power are:\n\n{TERMS}").figure.root.label == "Clean sources of power"


def test_a_numbered_list_needs_a_word_of_sequence():
    assert found(f"## Beans\n\nKeep this in mind:\n\n{STEPS}") == []
    assert names(only(f"## Beans\n\nFollow these steps:\n\n{STEPS}")) == ["Soak", "Drain", "Boil"]


@pytest.mark.parametrize(
    "body",
    [
        "Follow these steps:\n\n1. Install Git.\n2. Open a terminal.\n3. Sign in.",
        "Follow these steps:\n\n1. Make `a.txt`.\n2. Edit it.\n3. Commit it.",
        "The process has real benefits:\n\n1. It is cheap.\n2. It is quick.\n3. It is safe.",
    ],
)
def test_set_up_steps_and_merits_are_no_process(body):
    assert found(body) == []


def test_numbered_headings_become_a_process():
    body = "## Growth\n\n### Stage 1: Egg\n\n### Stage 2: Larva\n\n### Stage 3: Adult"
    assert names(only(body)) == ["Egg", "Larva", "Adult"]


def test_ordinal_words_and_subsections_are_drafts_only():
    body = "## Tea\n\nFirst, boil water. Then pour it.\n\n### Green\n\nMild.\n\n### Black\n\nStrong."
    assert found(body) == []
    assert [each.graphic_type for each in offered(body)] == ["process", "hierarchy"]
