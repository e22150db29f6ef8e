import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.visuals.figures.constructions.writing import all_it_says
from visuals.rules.stated import figures_stated


def only(text, **options):
    (figure,) = figures_stated(text, **options)
    return figure


def sides(figure):
    a, b, c = figure.coordinates().values()
    return sorted([math.dist(a, b), math.dist(b, c), math.dist(c, a)])


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("Triangle ABC has a right angle at B, with AB = 3 cm and BC = 4 cm.", [3, 4, 5]),
        (r"In $\triangle PQR$, $PQ = PR = 5$ and $QR = \sqrt{2}$.", [2**0.5, 5, 5]),
        (r"In triangle XYZ, $\angle Y = 60^\circ$, XY = 8 m and YZ = 5 m. Find XZ.", [5, 7, 8]),
        ("In triangle ABC, angle B is 90°, AB = 5 and BC = 3, so AC = 5.83.", [3, 5, 34**0.5]),
        ("A triangle has sides of 5 cm, 6 cm and 7 cm.", [5, 6, 7]),
        ("A right triangle has a hypotenuse of 13 and one leg of 5.", [5, 12, 13]),
        ("A 13 m ladder stands 5 m from a wall. How high does it reach?", [5, 12, 13]),
        ("A 17 m ladder rests against a wall with its foot 8 m from the wall.", [8, 15, 17]),
    ],
)
def test_a_triangle_that_the_text_settles_is_drawn(text, lengths):
    assert sides(only(text)) == pytest.approx(lengths)


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        ("The midpoint of A(1, 2) and B(5, 6) is M(3, 4).", ["segment AB"]),
        ("A triangle has vertices (0, 1), (4, 1) and (2, −3).", ["polygon PQR"]),
        ("The line through A(0, 1) and B(2, 5) is steep: look at the points.", ["line AB"]),
        ("A vector has initial point $P=(1,6)$ and terminal point $Q=(7,-5)$.", ["vector PQ"]),
        ("Three of the vertices of a square are A(0, 0), B(2, 0) and C(2, 2).", []),
        ("A quadrilateral has vertices at (0, 0), (2, 2), (2, 0) and (0, 2), in some order.", []),
        ("A segment has one endpoint at (3, 8) and its midpoint at (1, 2).", []),
    ],
)
def test_points_are_joined_only_as_the_text_says(text, shapes):
    assert [f"{shape.type} {''.join(shape.points)}" for shape in only(text).shapes] == shapes


def test_a_stated_function_is_graphed_with_what_the_text_points_out():
    figure = only("The graph of $y = x^2 - 4$ crosses the x-axis at its roots, $x = -2$ and $x = 2$.")
    assert [each.latex for each in figure.expressions] == ["y = x^2 - 4"]
    assert figure.mark == ["roots"]


def test_listed_data_becomes_the_chart_that_is_named():
    figure = only("The scores were 4; 5; 6; 6; 7; 7; 7; 9. Their histogram has one peak.")
    assert (figure.type, figure.bin_start, figure.series[0].values) == (
        "histogram",
        3.5,
        [4, 5, 6, 6, 7, 7, 7, 9],
    )


@pytest.mark.parametrize(
    "text",
    [
        "In triangle ABC, AB = 3 and BC = 4.",
        "In triangle ABC, angle A is 30°, AB = 10 and BC = 6.",
        "In triangle ABC, AB = 1, BC = 2 and CA = 10.",
        "In triangle ABC, AB = 3x, BC = 4 and CA = 5.",
        "In triangle ABC, AB + BC = 7, AB = 4 and CA = 5.",
        "In triangle ABC, twice AB is 6, BC = 4 and CA = 5.",
        "In triangle ABC, AB = 3 m, BC = 400 cm and CA = 5 m.",
        "In triangle ABC, the exterior angle C is 120° and angle A is 40°.",
        "In triangle ABC, AB = 3, BC = 4 and CA = 5, and D is on AB.",
        "A 10 m ladder leans against a wall, 6 m from the wall, and then slides 2 m.",
        "The function rises on the interval (1, 3) and at no point of (4, 6).",
        "The polar coordinates of two points are (2, 1) and (3, 2).",
        "The point A(1, 2) moves to the point A(3, 4).",
        "Prices rose by two points (1,000) and then fell (2,500).",
        "The graph of $y = ax^2 + 1$ is a parabola.",
        "Draw the graph of $y = x^2$ for $x > 0$.",
        "Solve $2x + 5 = 11$.",
        "The mean of the sequence: 1, 1, 2, 3, 5, 8, 13 keeps growing.",
        "The data are: 3, 5, 8, 8, 9, 12, x, and their mean is 8.",
        "Water boils at 100 °C.",
    ],
)
def test_a_text_that_is_unsure_or_is_about_something_else_gets_no_figure(text):
    assert figures_stated(text) == []


@pytest.mark.parametrize(
    ("stem", "answer"),
    [
        (
            "A 13 m ladder leans against a wall with its foot 5 m from the wall. How far up does it reach?",
            "12",
        ),
        ("Find the midpoint of P(-2, 1) and Q(7, 8).", "4.5"),
        ("Sketch the graph of $y = x^2 - 6x + 5$ and state its turning point.", "−4"),
        ("Find the median of the data: 11, 3, 20, 8, 9, 14.", "10"),
        ("Plot the points A(2, 7) and B(3, 1).", "(2, 7)"),
    ],
)
def test_a_questions_figure_does_not_answer_it(stem, answer):
    assert answer not in all_it_says(only(stem, question=True))


_PIECES = [
    *(
        "triangle ABC",
        "AB = ",
        "BC = ",
        "∠A = ",
        "∠AB = ",
        "°",
        "(1, 2)",
        "A(1/0, 2)",
        "B(3, 4)",
        "v = ⟨0, 0⟩",
        "0",
        "5",
    ),
    *(
        "vertices",
        "vector",
        "the line through ",
        " and ",
        ", ",
        ". ",
        "graph",
        "$y = x$",
        "data: ",
        "Find ∠B.",
        "√0",
    ),
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=14).map(" ".join), st.booleans())
def test_any_jumble_gives_titled_figures_or_none(text, question):
    assert all(figure.title for figure in figures_stated(text, question=question))


@pytest.mark.parametrize(
    "text", ["Draw the vector v = ⟨1/0, 2⟩.", f"Plot the points A(1, 2) and B({'9' * 400}, 3)."]
)
def test_a_coordinate_with_no_place_gives_no_figure(text):
    assert figures_stated(text, question=True) == []
