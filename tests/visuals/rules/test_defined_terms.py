import pytest

from tests.visuals.rules.found import found, names, offered, only

ENERGY = "**Kinetic energy** is the energy of motion. **Potential energy** is energy that is stored."


def test_terms_that_share_a_word_are_compared_in_whole_sentences():
    candidate = only(ENERGY)
    assert candidate.title == "Kinetic energy and potential energy"
    assert candidate.figure.rows == [
        ["Kinetic energy", "Kinetic energy is the energy of motion."],
        ["Potential energy", "Potential energy is energy that is stored."],
    ]


@pytest.mark.parametrize(
    "body",
    [
        "An **autotroph** makes its own food.\n\nA **heterotroph** eats other living things.",
        "**Mass** is an amount of matter. In contrast, **weight** is a force on that matter.",
        "Do not confuse speed and velocity.\n\n**Speed** has only a size.\n\n**Velocity** has direction too.",
        "## Mass and weight\n\nMass is the amount of matter in a thing. Weight is a force.",
    ],
)
def test_other_signs_of_siblings_give_a_comparison(body):
    candidate = only(body)
    assert (candidate.graphic_type, len(candidate.figure.rows)) == ("comparison", 2)


def test_unrelated_terms_are_only_offered_to_an_editor_who_asks():
    body = "A **glacier** is a river of ice. **Rainfall** is measured with a gauge."
    assert found(body) == []
    assert names(offered(body)[0]) == ["Glacier", "Rainfall"]


def test_a_comparison_is_not_made_without_one_of_the_siblings():
    assert found(f"{ENERGY} We leave **thermal energy** for another day.") == []


def test_the_glossary_explains_a_term_that_the_prose_only_mentions():
    body = (
        "You may pay with a **debit card** or a **credit card**.\n\n## Glossary\n\n"
        "debit card\n: takes money from your account\n\ncredit card\n: borrows the money"
    )
    candidate = only(body)
    assert candidate.figure.rows[1] == ["Credit card", "Borrows the money"]
    assert candidate.block == 0


def test_a_sentence_that_points_back_brings_the_one_before():
    body = (
        "Ice can turn to water. This sort of change is called a **physical change**.\n\n"
        "A **chemical change** makes a new substance."
    )
    assert only(body).figure.rows[0][1].startswith("Ice can turn to water. This sort")


def test_examples_get_a_column_when_every_term_has_one():
    body = (
        "**Kinetic energy** is the energy of motion. For example, wind has it.\n\n"
        "**Potential energy** is energy that is stored. For example, a spring has it."
    )
    assert only(body).figure.rows[1][2] == "For example, a spring has it."


def test_bold_remarks_are_not_terms():
    assert (
        found("**Note:** it is cold.\n\n**Tip:** it is wise to wrap up.\n\n**Warning:** ice is thin.") == []
    )


def test_things_described_under_the_same_headings_are_lined_up():
    lists = "- Bus\n  - Cost: low\n  - Speed: slow\n- Train\n  - Cost: high\n  - Speed: fast"
    sections = (
        "## Travel\n\n### Bus\n\n**Cost**: low\n\n**Speed**: slow\n\n"
        "### Train\n\n**Cost**: high\n\n**Speed**: fast"
    )
    for body in (lists, sections):
        table = only(body).figure
        assert table.columns == ["", "Bus", "Train"]
        assert table.rows == [["Cost", "Low", "High"], ["Speed", "Slow", "Fast"]]
