import pytest

from lessons.text import parse
from visuals.evidence import Freshness, freshness, trace
from visuals.figures import parse_figure

BODY = """## Bridges

The Forth Bridge opened in 1890. Its red paint became famous.

Tower Bridge opened in 1894, after eight years of work.

Ferries still crossed the river in 1950.
"""
EVENTS = [{"when": "1890", "label": "Forth Bridge opens"}, {"when": "1894", "label": "Tower Bridge opens"}]


def after(old, new, events=EVENTS):
    assert old in BODY
    figure = parse_figure({"kind": "timeline", "events": events})
    return freshness(figure, trace(figure, parse(BODY)).evidence, parse(BODY.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("red paint", "green paint"),
        ("1950", "1951"),
        ("## Bridges", "# Crossings\n\nA new opening."),
        ("Forth Bridge opened", "**Forth   Bridge**\n*opened*"),
        ("The Forth Bridge", "The [Forth Bridge](forth.md)"),
        ("1890. Its", "1890.\n\nIts"),
        ("Tower Bridge", "- Tower Bridge"),
    ],
)
def test_edits_elsewhere_or_of_layout_leave_a_figure_fresh(old, new):
    assert after(old, new) is Freshness.FRESH


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The Forth Bridge opened in 1890.", "In 1890, trains first ran over the Forth Bridge."),
        ("The Forth", "It is a myth that The Forth"),
        ("eight years", "nine years"),
    ],
)
def test_rewording_its_evidence_makes_a_figure_stale(old, new):
    assert after(old, new) is Freshness.STALE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1890", "1891"),
        ("1890", "18900"),
        ("The Forth Bridge opened in 1890. ", ""),
        ("1890. Its red paint became famous", "1889. Its red paint became famous in 1890"),
        (BODY, ""),
    ],
)
def test_losing_a_date_that_it_shows_breaks_a_figure(old, new):
    assert after(old, new) is Freshness.BROKEN


def test_a_date_that_the_lesson_never_gave_cannot_be_lost():
    events = [{"when": "1999", "label": "Forth Bridge opens"}]
    assert after("opened in 1890", "was opened in 1890", events) is Freshness.STALE


def test_a_date_is_watched_even_when_its_label_was_unsupported():
    events = [{"when": "1890", "label": "Forth inauguration ceremony"}]
    assert after("1890", "1891", events) is Freshness.BROKEN
