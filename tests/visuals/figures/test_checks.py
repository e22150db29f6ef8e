import pytest

from tests.visuals.figures.examples import codes, drawn, example, svg
from visuals.figures import Look, parse_figure, render
from visuals.figures.kinds.process import Process


def findings_of(body, **size):
    return drawn({"kind": "svg", "source": svg(body, **size)}).findings


@pytest.mark.parametrize(
    ("body", "code", "says"),
    [
        (
            '<text x="20" y="50">Load</text><text x="40" y="54">Pivot</text>',
            "label_overlap",
            "“Pivot” lies on “Load”",
        ),
        ('<text x="380" y="50">Effort</text>', "label_clipped", "off the edge"),
        (
            '<rect x="20" y="30" width="50" height="30" fill="#eee"/><text x="9" y="50">Chloroplast</text>',
            "label_clipped",
            "in its shape",
        ),
        ('<text x="20" y="50">Core</text><circle cx="40" cy="45" r="40"/>', "label_clipped", "hidden behind"),
        ('<text x="20" y="50" font-size="5">Tiny</text>', "text_too_small", "9.0 px"),
        ('<text x="20" y="50" fill="#777">Pale</text>', "low_contrast", "4.4:1"),
        ('<path d="M9 9H300" stroke="#ddd" stroke-width="3"/>', "low_contrast", "a mark needs 3:1"),
    ],
)
def test_a_fault_is_found_and_named(body, code, says):
    (finding,) = findings_of(body)
    assert (finding.code, finding.severity) == (code, "error")
    assert says in finding.message


@pytest.mark.parametrize(
    "body",
    [
        '<text x="20" y="50">Load</text><text x="20" y="66">Pivot</text>',
        '<text x="20" y="50" fill="#767676">Just dark enough</text>',
        '<text x="20" y="50">x<tspan dy="-6" font-size="9">2</tspan></text>',
        '<text transform="translate(20 150) rotate(-45)">A slope</text><text x="70" y="150">Beside</text>',
        '<rect width="99" height="99" fill="navy"/><text x="20" y="50" fill="#fff">Night</text>',
    ],
)
def test_what_is_near_a_fault_is_not_one(body):
    assert findings_of(body) == []


def test_small_text_is_cured_by_showing_the_drawing_larger():
    rendering = drawn({"kind": "svg", "source": svg('<text x="20" y="50" font-size="8">Small</text>')})
    assert (rendering.findings, rendering.drawings[Look.LIGHT].width) == ([], 600)


def test_light_text_that_runs_off_a_dark_drawing_is_not_also_called_faint():
    body = '<path d="M0 0H400V200H0z"/><text x="360" y="50" fill="#fff">Far too long</text>'
    assert [finding.code for finding in findings_of(body)] == ["label_clipped"]


def test_a_diagram_s_own_colours_are_made_legible_in_every_look():
    source = "flowchart TD\n A --> B\n style A fill:#123,color:#222\n style B fill:#ffd"
    assert render(parse_figure({"kind": "mermaid", "source": source})).findings == []


def test_a_figure_over_the_audience_s_budget_is_too_dense():
    assert codes(drawn(example("process"), element_budget=3)) == {"too_dense"}
    assert not codes(drawn(example("process"), element_budget=4))


def test_a_character_that_no_font_has_is_named():
    (finding,) = drawn({"kind": "process", "steps": ["Start", "\U000d0000"]}).findings
    assert (finding.code, finding.element) == ("missing_glyph", "steps.1")
    assert "U+D0000" in finding.message


def test_a_label_that_a_kind_fails_to_draw_is_lost():
    class Forgetful(Process):
        def draw(self, style):
            return super().draw(style).replace("Bake", "")

    (finding,) = render(Forgetful(steps=["Mix", "Bake"])).findings
    assert (finding.code, finding.element) == ("label_lost", "steps.1")
