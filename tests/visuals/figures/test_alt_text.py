import pytest

from lessons.errors import PictusError
from tests.visuals.figures.examples import example
from visuals.figures import check_alt_text, default_alt_text, parse_figure


@pytest.mark.parametrize(
    "text",
    [
        "A lever, e.g. a seesaw, lifts 3.5 kg. Dr. Li pushes. It rises.",
        "水在太阳的照射下蒸发。水蒸气凝结成云。雨落回地面。",
        "Images of the Moon through one month.",
    ],
)
def test_good_alt_text_is_kept(text):
    assert check_alt_text(f" {text}\n") == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A lever.", "8 characters"),
        ("word " * 101, "504 characters"),
        ("It rains. It pools. It dries. It rises.", "4 sentences"),
        ("水蒸发了。水凝结了。下雨了。水流走了。", "4 sentences"),
        ("An image of a lever and its pivot.", "begins with “An image of”"),
        ("Photo of a lever and its pivot.", "begins with “Photo of”"),
    ],
)
def test_bad_alt_text_is_refused_with_the_rule(text, cause):
    with pytest.raises(PictusError, match=cause):
        check_alt_text(text)


def test_the_default_leaves_a_formula_as_it_is_and_says_it_once():
    figure = parse_figure({"kind": "process", "title": "$y = x^2$", "steps": ["$y = x^2$", "Square x"]})
    assert default_alt_text(figure) == "y = x². A process in 2 steps. It shows Square x."


def test_the_default_names_the_title_the_kind_and_the_labels():
    assert default_alt_text(parse_figure(example("process") | {"title": "Picture of the water cycle"})) == (
        "The water cycle. A cycle of 4 steps. It shows Evaporation, Condensation, Precipitation, Collection."
    )
