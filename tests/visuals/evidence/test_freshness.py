import pytest

from lessons.text import parse
from visuals.evidence import Evidence, Freshness, freshness, trace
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


GARDEN = """| Month | Leeds (mm) | York (mm) |
|---|---|---|
| January | 80 | 55 |
| February | 65 | 41 |

1. Fill the pot.
2. Sow the seed.
3. Water the soil.
"""
RAIN = {"kind": "table", "columns": ["Month", "Leeds"], "rows": [["January", "80"], ["February", "65"]]}
SOWING = {"kind": "process", "steps": ["Fill the pot", "Sow the seed", "Water the soil"]}
ONE_STEP = {"kind": "process", "steps": ["Sow", "Sow the seed"]}


@pytest.mark.parametrize(
    ("data", "old", "new", "expected"),
    [
        (RAIN, "Leeds (mm) | York (mm)", "York (mm) | Leeds (mm)", Freshness.STALE),
        (RAIN, "(mm)", "(cm)", Freshness.STALE),
        (RAIN, "41 |\n", "41 |\n| March | 60 | 30 |\n", Freshness.STALE),
        (RAIN, "| January | 80", "|   **January**|80", Freshness.FRESH),
        (RAIN, "Fill", "Empty", Freshness.FRESH),
        (SOWING, "Sow the seed.\n3. Water the soil", "Water the soil.\n3. Sow the seed", Freshness.STALE),
        (SOWING, "3. Water", "3. Cover it.\n4. Water", Freshness.STALE),
        (SOWING, "soil.\n", "soil.\n4. Wait.\n", Freshness.STALE),
        (SOWING, "3. Water", "   - Water", Freshness.STALE),
        (SOWING, "1. Fill", "A new paragraph.\n\n1. Fill", Freshness.FRESH),
        (ONE_STEP, "Water the soil", "Wait", Freshness.FRESH),
    ],
)
def test_a_figure_rests_on_the_whole_of_a_table_or_list_that_it_redraws(data, old, new, expected):
    assert old in GARDEN
    figure = parse_figure(data)
    stored = [entry.as_json() for entry in trace(figure, parse(GARDEN)).evidence]
    evidence = [Evidence.from_json(entry) for entry in stored]
    assert freshness(figure, evidence, parse(GARDEN.replace(old, new))) is expected
