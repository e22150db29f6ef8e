import pytest

from lessons.text import parse
from tests.visuals.rules.found import found, only
from visuals.evidence import trace


def table(*rows):
    head, *rest = (f"| {row} |" for row in rows)
    return "\n".join([head, "|---" * (rows[0].count("|") + 1) + "|", *rest])


def chart(*rows, language="en"):
    """Whatever is charted must also pass the evidence check."""
    candidate = only(table(*rows), language)
    assert trace(candidate.figure, parse(table(*rows)), citations=candidate.citations).findings == []
    return candidate.figure


@pytest.mark.parametrize(
    ("cells", "language", "values"),
    [
        (["1,250", "900", "2,100"], "en", [1250, 900, 2100]),
        (["1,250", "0,900", "2,100"], "en", [1.25, 0.9, 2.1]),
        (["1,250", "3,500", "2,100"], "fr", [1.25, 3.5, 2.1]),
        (["1.250", "900", "2.100"], "de", [1250, 900, 2100]),
        (["1.25", "0.9", "2.1"], "es", [1.25, 0.9, 2.1]),
        (["1.250,5", "900", "2.100"], "en", [1250.5, 900, 2100]),
        (["12 500", "9\u202f000", "21 000"], "fr", [12500, 9000, 21000]),
        (["−4", "+2", "-7.5"], "en", [-4, 2, -7.5]),
        (["$4.50", "2", "7"], "en", [4.5, 2, 7]),
        (["٨٢", "٢٤٫٥", "١٣"], "ar", [82, 24.5, 13]),
    ],
)
def test_numbers_are_read_as_the_table_writes_them(cells, language, values):
    rows = (f"{name} | {cell}" for name, cell in zip(("Oak", "Ash", "Elm"), cells, strict=True))
    assert chart("Tree | Yield", *rows, language=language).series[0].y == values


def test_totals_are_left_out_and_an_empty_cell_is_no_zero():
    figure = chart("Tree | Height", "Oak | 30 m", "Ash | —", "Elm | 25 m", "Yew | 12 m", "**Total** | 67 m")
    assert (figure.series[0].x, figure.series[0].y) == (["Oak", "Ash", "Elm", "Yew"], [30, None, 25, 12])
    assert (figure.type, figure.title, figure.y_label) == ("bar", "Height by tree", "Height (m)")


def test_only_columns_in_one_unit_share_a_chart():
    figure = chart(
        "Year | Coast (mm) | Inland (mm) | Sun (h)",
        "1990 | 80 | 30 | 55",
        "2000 | 70 | 35 | 60",
        "2010 | 60 | 41 | 52",
    )
    assert (figure.type, [series.name for series in figure.series]) == ("line", ["Coast", "Inland"])


def test_a_table_of_values_may_run_across_the_page():
    figure = chart("Time (s) | 0 | 1 | 2 | 3", "Distance (m) | 0 | 4.9 | 19.6 | 44.1")
    assert (figure.x_label, figure.series[0].y) == ("Time (s)", [0, 4.9, 19.6, 44.1])


def test_unordered_pairs_are_scattered():
    assert (
        chart("Hours | Score", "2 | 55", "5 | 71", "3 | 62", "2 | 49", "8 | 90", "6 | 70").type == "scatter"
    )


@pytest.mark.parametrize(
    "rows",
    [
        ("Property | Value", "Mass | 5", "Length | 3", "Speed | 9"),
        ("Thing | Size", "Ant | 5 mm", "Cat | 40 cm", "Bus | 12 m"),
        ("Service | Port", "HTTP | 80", "SSH | 22", "DNS | 53"),
        ("King | Crowned", "John | 1199", "Henry | 1216", "Edward | 1274"),
        ("Tree | Height", "Oak | 30", "Ash | 20–35", "Elm | 25", "Yew | 12"),
        ("Body | Mass (kg)", "Ant | 0.001", "Cat | 4", "Whale | 150,000"),
        ("Tree | Height", "Oak | 30", "Ash | 20"),
    ],
)
def test_numbers_that_a_chart_would_misrepresent_are_left_alone(rows):
    assert found(table(*rows)) == []


@pytest.mark.parametrize(
    ("body", "language", "kind"),
    [
        ("The graph of y = 2x + 1 is a straight line.", "en", "function_graph"),
        ("This curve has one lowest point:\n\n$$\ny = x^2 - 4\n$$", "en", "function_graph"),
        ("La gráfica de $y = x^2 - 4$ es simétrica.", "es", "function_graph"),
        ("In triangle ABC, AB = 5 cm, BC = 12 cm and angle B = 90°.", "en", "geometry"),
        ("The data are 4; 5; 6; 6; 6; 7; 7; 8, and their mode is 6.", "en", "chart"),
    ],
)
def test_maths_that_is_stated_in_full_is_drawn(body, language, kind):
    candidate = only(body, language)
    assert candidate.graphic_type == kind
    assert trace(candidate.figure, parse(body), citations=candidate.citations).findings == []


@pytest.mark.parametrize(
    "body", ["The graph of y = mx + b is a line.", "Where does the line y = 2x + 1 cross?"]
)
def test_a_general_form_or_a_question_is_not_graphed(body):
    assert found(body) == []


def test_a_title_keeps_the_capitals_of_its_columns():
    figure = chart("Month | Leeds (mm) | York (mm)", "Jan | 80 | 55", "Feb | 65 | 41", "Mar | 60 | 30")
    assert figure.title == "Leeds and York by month"
