"""The Mermaid repairer on damaged diagrams."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons.errors import PictusError
from tests.needs import SCALE
from tests.visuals.figures.examples import codes, diagram, only, rows, texts
from tests.visuals.figures.test_sanitise import assert_inert

_SOURCES = [case["source"] for case in rows("mermaid.jsonl")]
_DEBRIS = [
    *"()[]{}\"'`|;:#%&<>$\\-,\n\t“é水",
    "end",
    "-->",
    "->",
    "```",
    "%%{",
    "---\n",
    "<br>",
    "@{",
    ":::",
    "  ",
]


@st.composite
def _damaged(draw):
    source = draw(st.sampled_from(_SOURCES))
    for _ in range(draw(st.integers(1, 3))):
        at = len(source) - draw(st.integers(0, len(source)))
        source = source[:at] + draw(st.sampled_from(["", *_DEBRIS])) + source[at + draw(st.integers(0, 3)) :]
    return source


@settings(max_examples=round(120 * SCALE))
@given(source=_damaged())
def test_a_damaged_diagram_is_drawn_or_refused_with_its_line(source):
    try:
        rendering = diagram(source)
    except PictusError as refusal:
        assert re.search(r"line \d+|nothing to see", refusal.message)  # noqa: PT017 (either outcome is right)
        return
    assert_inert(only(rendering).svg)
    assert rendering.description.text
    assert diagram(rendering.figure.source).figure == rendering.figure


_LABELS = st.lists(
    st.sampled_from(
        ["Heat", "f(x)", "(g)", "a[i]", "{1, 2}", "|v|", "50%", "A/B", "3 < 5", "it's", "x; y", "水", "R&D"]
    ),
    min_size=1,
    max_size=3,
).map(" ".join)


@settings(max_examples=round(40 * SCALE))
@given(first=_LABELS, second=_LABELS, arrow=st.sampled_from(["-->", "->", "→", "==>"]))
def test_an_unquoted_label_is_drawn_whole_or_reported(first, second, arrow):
    rendering = diagram(f"flowchart LR\n  A[Take {first}] {arrow} B[Give {second} back]")
    assert texts(only(rendering)) == [f"Take {first}", f"Give {second} back"] or "label_lost" in codes(
        rendering
    )


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        ("flowchart TD\nA[Effect] <-- B[Cause]", "From “Cause” to “Effect”"),
        ("flowchart TD\nA[Plant] --> B[Animal], C[Fungus]", "From “Plant” to “Fungus”"),
        ("flowchart TD\nwater---oxygen", "Between “water” and “oxygen”"),
        ("flowchart TD\nsubgraph Cell\nA\nEnd\nB", "- B\n- Cell\n  - A"),
        ("flowchart TD\nA[fa:fa-car Car] --> B", "From “Car” to “B”"),
        ("timeline\n1914 - War begins", "1. 1914\n  1. War begins"),
        ("gantt\nRead : 2024-01-01, 2 weeks", "Until, or for: 2w"),
        ("pie\nCats - 20", "Name: Cats; Value: 20"),
        ("mindmap\nroot((Cell))\nNucleus\nWall", "- Cell\n  - Nucleus\n  - Wall"),
        ("classDiagram\nclass List<T>", "- List"),
        ("stateDiagram-v2\nstate Waiting room {\nA --> B\n}", "- Waiting room\n  - A"),
        (
            "erDiagram\nPUPIL }o--o{ AFTER SCHOOL CLUB : many-to-many",
            "“AFTER SCHOOL CLUB (any number)”: many-to",
        ),
    ],
)
def test_a_slip_is_repaired_to_what_was_meant(source, meant):
    rendering = diagram(source)
    assert rendering.repairs
    assert meant in rendering.description.text


@pytest.mark.parametrize(
    "source",
    [
        "flowchart TD\nA[Steam] -->|cools B[Rain]",
        "flowchart TD\nA --> B <-- C",
        "gantt\nRead : 2024-01-01, a while",
    ],
)
def test_a_slip_whose_meaning_is_unsure_is_refused(source):
    with pytest.raises(PictusError, match="at line 2"):
        diagram(source)


def test_each_repair_is_listed_with_its_lines():
    assert diagram("```mermaid\nflowchart TD\n  A[f(x)] --> B\n  B -> C\n```").repairs == [
        "Removed the code fence and any text outside it (line 1).",
        "Put right the quoting, names or arrows of a statement (lines 3, 4).",
    ]


def test_a_diagram_over_the_limit_is_refused_by_its_size():
    with pytest.raises(PictusError, match="200 nodes"):
        diagram("flowchart TD\n" + "".join(f"n{n} --> n{n + 1}\n" for n in range(250)))
