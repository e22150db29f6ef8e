"""What holds for every typed figure."""

import re
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from tests.needs import SCALE
from tests.visuals.figures.examples import diagram, drawn, only, texts
from tests.visuals.figures.generated import TYPED, labels
from visuals.figures import Look, asset, check_alt_text, default_alt_text, parse_figure, render

PHONE_COLUMN = 328


def labels_of(value, path=""):
    """Each text of the JSON that should be drawn, with the key of its element."""
    if isinstance(value, str):
        if value and not path.endswith((".kind", ".title", ".shape", ".from", ".to")):
            yield re.sub(r"^\.|\.(label|detail|when|until)$", "", path), value
    elif isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from labels_of(inner, f"{path}.{name}")


def is_whole(label, lines):
    """Character for character, where a line may end in place of a space or between any two characters."""
    pattern = "\n?".join("[ \n]" if each == " " else re.escape(each) for each in label)
    return re.search(pattern, "\n".join(lines)) is not None


@pytest.mark.parametrize("kind", TYPED)
@settings(max_examples=round(20 * SCALE))
@given(data=st.data(), look=st.sampled_from(Look))
def test_a_figure_draws_and_every_label_comes_back_whole(kind, data, look):
    figure = data.draw(TYPED[kind])
    rendering = drawn(figure, look)
    lines = defaultdict(list)
    for group in etree.fromstring(only(rendering).svg).iterfind(".//*[@data-element]"):
        lines[group.get("data-element")] += group.itertext()
    for_screen_readers = html.fromstring(rendering.description.html).text_content()
    for key, label in labels_of(figure):
        assert is_whole(label, lines[key])
        assert label in rendering.description.text
        assert label in for_screen_readers
    assert parse_figure(rendering.figure.to_json()) == rendering.figure
    assert check_alt_text(default_alt_text(rendering.figure))


@pytest.mark.parametrize("kind", TYPED)
@settings(max_examples=round(10 * SCALE))
@given(data=st.data())
def test_a_small_figure_has_no_error_in_any_look_and_is_legible_on_a_phone(kind, data):
    rendering = render(parse_figure(data.draw(TYPED[kind])))
    assert [finding.message for finding in rendering.findings if finding.severity == "error"] == []
    assert kind in ("graph", "table") or not any(each.scrolls for each in rendering.drawings.values())

    narrow = rendering.drawings[Look.NARROW]
    root = etree.fromstring(narrow.svg)
    scale = narrow.width / float(root.get("viewBox").split()[2])
    assert narrow.scrolls or narrow.width <= PHONE_COLUMN
    assert min(float(text.get("font-size")) for text in root.iter("{*}text")) * scale >= 11.99


@settings(max_examples=round(15 * SCALE))
@given(first=labels, second=labels)
def test_the_mermaid_asset_of_a_figure_says_what_the_figure_says(first, second):
    asset_type, source = asset(parse_figure({"kind": "process", "steps": [first, second]}))
    rendering = diagram(source)
    assert (asset_type, rendering.repairs) == ("mermaid", [])
    shown = ["".join(text.split()) for text in texts(only(rendering))]
    assert shown == ["".join(label.split()) for label in (first, second)]
