from uuid import UUID

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from lessons.text import (
    Anchor,
    anchor_at,
    extract_placeholders,
    insert_placeholders,
    locate,
    parse,
    resolve_hint,
)

AID = str(UUID(int=1))
PLACEHOLDER = f"{{{{VISUAL_AID:{AID}}}}}"
FROST = "Water enters a crack, freezes there and expands until the rock splits."
BODY = f"## Frost\n\n{FROST}\n\nCheck yourself.\n\n"
BODY += "## Wind\n\nSand wears down:\n\n- cliffs\n- arches\n\nCheck yourself.\n"
LINES = [
    "Text.",
    "",
    " ",
    "# Title",
    "- item",
    "  more",
    "> quote",
    "```",
    "    code",
    "| a |",
    "|--|",
    "$$",
    "---",
]


@given(st.lists(st.sampled_from(LINES), max_size=10), st.sampled_from(["\n", "\r\n"]), st.data())
def test_a_body_that_is_served_and_written_back_is_unchanged(lines, ending, data):
    document = parse(ending.join(lines))
    assume(document.blocks)
    indexes = data.draw(st.lists(st.integers(0, len(document.blocks) - 1), min_size=1, max_size=3))
    placed = {str(UUID(int=number)): index for number, index in enumerate(indexes)}
    assert extract_placeholders(insert_placeholders(document, list(placed.items()))) == (
        document.body,
        placed,
    )


def test_a_typed_placeholder_is_taken_out_and_one_in_code_is_text():
    assert extract_placeholders(f"One.\n\nTwo. {PLACEHOLDER}\n\nThree.") == (
        "One.\n\nTwo.\n\nThree.",
        {AID: 1},
    )
    for body in (f"Type `{PLACEHOLDER}`.", f"```\n{PLACEHOLDER}\n```"):
        assert extract_placeholders(body) == (body, {})


@pytest.mark.parametrize(
    ("edited", "index"),
    [
        ("New.\n\n" + BODY, 2),
        (BODY.replace("## Frost", "## Ice"), 1),
        (BODY.replace("freezes there", "turns to ice"), 1),
        (BODY.replace(FROST + "\n\n", "") + f"\n{FROST}", 6),
        (BODY.replace(FROST, "Roots grow."), None),
    ],
)
def test_an_anchor_follows_its_passage_through_edits(edited, index):
    anchor = Anchor.from_json(anchor_at(parse(BODY), 1).to_json())
    assert locate(parse(edited), anchor) == index


def test_an_anchor_does_not_jump_to_the_same_words_elsewhere():
    anchor = anchor_at(parse(BODY), 6)
    assert locate(parse(BODY), anchor) == 6
    assert locate(parse(BODY.removesuffix("Check yourself.\n")), anchor) is None


@pytest.mark.parametrize(
    ("hint", "index"),
    [
        ("After the 'frost' section", 2),
        ("after “enters a crack”", 1),
        ("Sand wears down", 5),
        ("Volcanoes", None),
    ],
)
def test_a_hint_names_a_section_or_quotes_a_passage(hint, index):
    assert resolve_hint(parse(BODY), hint) == index
