import pytest

from tests.visuals.rules.found import found, names, only

ROCKS = ["Igneous", "Sedimentary", "Metamorphic"]


@pytest.mark.parametrize(
    "body",
    [
        "There are three kinds of rock: igneous, sedimentary and metamorphic.",
        "The three main kinds of rock are igneous, sedimentary, and metamorphic.",
        "There are 3 kinds of rock: (a) igneous; (b) sedimentary; and (c) metamorphic.",
        "There are three kinds of rock.\n\n- Igneous\n- Sedimentary\n- Metamorphic",
        "## Rock\n\nThere are three kinds of rock.\n\n### Igneous\n\n### Sedimentary\n\n### Metamorphic",
    ],
)
def test_counted_kinds_become_a_tree(body):
    candidate = only(body)
    assert (candidate.graphic_type, candidate.figure.root.label) == ("taxonomy", "Rock")
    assert names(candidate) == ROCKS


@pytest.mark.parametrize(
    "body",
    [
        "There are four kinds of rock: igneous, sedimentary and metamorphic.",
        "There are at least three kinds of rock: igneous, sedimentary and metamorphic.",
        "Which three kinds of rock are igneous, sedimentary and metamorphic?",
        "This lesson has three parts: reading, writing and talking.",
        "He owned three dogs: Rex, Fido and Spot.",
        "There are two kinds of rock: hard and soft.",
        "There are three kinds of rock.\n\n- [Igneous](a.md)\n- [Sedimentary](b.md)\n- [Metamorphic](c.md)",
        "There are three kinds of rock. **Granite** is hard. **Chalk** is not so hard.",
    ],
)
def test_a_count_that_is_wrong_vague_or_of_no_group_gives_nothing(body):
    assert found(body) == []


def test_members_get_their_sentences_and_the_figure_follows_them():
    candidate = only(
        "Matter has three states: solid, liquid and gas.\n\n"
        "A solid keeps its shape. A liquid flows downhill.\n\nA gas fills any space.\n\nThat is all."
    )
    assert [child.detail for child in candidate.figure.root.children] == [
        "A solid keeps its shape.",
        "A liquid flows downhill.",
        "A gas fills any space.",
    ]
    assert candidate.block == 2


def test_commas_in_brackets_divide_nothing():
    candidate = only("A cell has three parts: a nucleus (large, dark), cytoplasm and a membrane.")
    assert names(candidate) == ["Nucleus (large, dark)", "Cytoplasm", "Membrane"]


def test_stages_become_a_process_and_a_cycle_only_if_called_one():
    line = only("A frog grows in three stages: egg, tadpole and adult.").figure
    ring = only("The life cycle has three stages: egg, tadpole and adult.").figure
    assert (line.kind, line.cycle, ring.cycle) == ("process", False, True)


def test_stages_may_be_named_by_their_ordinals():
    body = "Bread takes three steps. The first is mixing, by hand. The second is proving. The last is baking."
    assert names(only(body)) == ["Mixing", "Proving", "Baking"]
