"""The sanitiser's guard. Every address here is a string that nothing opens."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from lessons.errors import PictusError
from tests.needs import SCALE
from tests.visuals.figures.examples import diagram, drawn, only, svg, texts
from tests.visuals.figures.harmless import HARMLESS
from visuals.figures import Look, inline
from visuals.figures.svg.document import serialise
from visuals.figures.svg.sanitise import sanitise

BOX = '<rect width="50" height="50"/>'
REFUSED = [
    ("<script>1</script>", "<script>"),
    ('<h:script xmlns:h="http://www.w3.org/1999/xhtml">1</h:script>', "<script>"),
    ('<rect onclick="1"/>', "onclick"),
    ('<rect ONLOAD="1"/>', "onload"),
    ("<foreignObject><p>Text</p></foreignObject>", "<foreignObject>"),
    ('<a href=" javascript:void(0)"><rect/></a>', "javascript:void(0)"),
    ('<image href="other.png"/>', "other.png"),
    ('<image href="data:image/svg+xml;base64,PHN2Zy8+"/>', "<image>"),
    ('<use xlink:href="other.svg#a"/>', "other.svg#a"),
    ('<filter><feImage href="other.png"/></filter>', "other.png"),
    ('<rect fill="url(other.svg#a)"/>', "other.svg#a"),
    (r'<rect style="fill:\75rl(other.svg)"/>', "other.svg"),
    ("<style>.unused{cursor:url('other.png')}</style>", "other.png"),
    ("<style>@import 'other.css';</style>", "@import"),
    ("<style>@font-face{font-family:x;src:url(other.woff)}</style>", "other.woff"),
    ('<g style="--a:url(other.svg)"><rect fill="var(--a)"/></g>', "other.svg"),
]


def illustration(source, look=Look.LIGHT):
    return drawn({"kind": "svg", "source": source}, look)


def assert_inert(markup):
    """As XML, and as the HTML parser of a page would read it."""
    for root in (etree.fromstring(markup), html.fragment_fromstring(inline(markup, label="x", scope="s"))):
        for node in root.iter():
            assert not re.search(
                r"(?i)(^|})(script|style|foreignobject|a|animate\w*|set|feimage|iframe)$", node.tag
            )
            for name, value in node.items():
                assert not name.lower().startswith("on")
                assert not re.search(r"(?i)url\((?!#)|image-set\(", value) or name in ("d", "points")
                assert not name.endswith("href") or re.match(r"#|data:image/(png|jpe?g|gif|webp);", value)


@pytest.mark.parametrize(("body", "named"), REFUSED)
def test_what_could_act_or_reach_outside_is_refused_by_name(body, named):
    with pytest.raises(PictusError) as refusal:
        illustration(svg(BOX + body))
    assert refusal.value.code == "unsafe_svg"
    assert named in refusal.value.message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("<text>&a;</text>"), "entity"),
        ('<?xml-stylesheet href="other.css"?>' + svg(BOX), "stylesheet"),
        (svg(""), "nothing to see"),
        (
            svg('<rect width="50" height="50" fill="#fff"/><text y="20" opacity="0">a</text>'),
            "nothing to see",
        ),
        (svg('<rect x="900" width="50" height="50"/>'), "nothing to see"),
        (svg('<g id="a"><use href="#a"/><use href="#a"/></g>'), "without end"),
        (svg("<g>" * 150 + BOX + "</g>" * 150), "nested over 100"),
        (svg("<g>"), "not well-formed"),
        (f"<svg>{BOX}</svg>", "no size"),
        ("<html/>", "not <svg>"),
    ],
)
def test_an_svg_that_cannot_be_shown_is_refused_with_the_cause(source, cause):
    with pytest.raises(PictusError, match=cause):
        illustration(source)


def test_animation_is_dropped_and_the_editor_is_told():
    rendering = illustration(svg('<rect width="50" height="50"><set attributeName="x" to="9"/></rect>'))
    assert rendering.repairs == ["Removed the animation."]
    assert_inert(only(rendering).svg)


def test_a_model_s_slips_are_mended():
    rendering = illustration(
        "Here it is:\n```svg\n" + svg('<text y="50">Salt & water&nbsp;at 5&deg;</text>') + "\n```"
    )
    assert texts(only(rendering)) == ["Salt & water at 5°"]
    assert len(rendering.repairs) == 2


def test_a_label_that_reads_like_a_reference_is_left_alone_on_a_page():
    source = svg('<clipPath id="a"/><g clip-path="url(#a)"/><text y="50">url(#a) id="a"</text>')
    assert '>url(#a) id="a"<' in inline(only(illustration(source)).svg, label="x", scope="s")


@pytest.mark.parametrize(
    "statement",
    ['click A "other.html"', 'A --> B; click A "other.html"', "C[\"<a href='other.html'>Go</a>\"]"],
)
def test_a_diagram_keeps_no_link(statement):
    drawing = only(diagram(f"flowchart TD\n A --> B\n {statement}"))
    assert_inert(drawing.svg)


@pytest.mark.parametrize("name", HARMLESS)
def test_sanitising_twice_changes_nothing(name):
    once = serialise(sanitise(HARMLESS[name]))
    assert serialise(sanitise(once)) == once


_VALUES = st.lists(
    st.sampled_from(
        [
            "url(",
            "URL(",
            "\\75rl(",
            "src(",
            "image-set(",
            "var(",
            "calc(",
            "path(",
            "rgb(",
            ")",
            "'",
            ";",
            ":",
            ",",
            "{",
            "}",
            "/*",
            "*/",
            "\\",
            "#",
            "#a",
            "--a",
            "other.png",
            "data:",
            "javascript:",
            "red",
            "none",
            "inherit",
            "0",
            "1",
            "-1",
            "9e99",
            "1e-99",
            "NaN",
            "50%",
            "2em",
            "M0,0",
            "A0,0,0,0,0,1,1",
            "z",
            "rotate(",
            "scale(0)",
            "skewX(90)",
            "matrix(",
            "\\0",
        ]
    ),
    max_size=5,
).map("".join)
_NAMES = st.sampled_from(
    [
        "id",
        "class",
        "href",
        "xlink:href",
        "fill",
        "stroke",
        "filter",
        "mask",
        "clip-path",
        "marker-end",
        "transform",
        "d",
        "points",
        "x",
        "y",
        "r",
        "width",
        "height",
        "viewBox",
        "font",
        "font-size",
        "font-family",
        "opacity",
        "stroke-width",
        "onload",
        "data-element",
        "background",
        "color",
        "offset",
        "dy",
    ]
)
_CSS = st.lists(st.tuples(_NAMES | st.just("--a"), _VALUES).map(":".join), max_size=3).map(";".join)
_TAGS = st.sampled_from(
    [
        "g",
        "a",
        "svg",
        "use",
        "symbol",
        "rect",
        "circle",
        "path",
        "polygon",
        "line",
        "text",
        "tspan",
        "textPath",
        "image",
        "switch",
        "defs",
        "linearGradient",
        "stop",
        "pattern",
        "marker",
        "set",
        "title",
        "desc",
        "feImage",
        "unknown",
    ]
)


@st.composite
def _elements(draw, depth=0):
    tag = draw(_TAGS)
    attributes = draw(st.dictionaries(_NAMES, _VALUES, max_size=3)) | {"style": draw(_CSS)}
    inside = draw(
        st.sampled_from(["", "Label", "&lt;script&gt;", "<![CDATA[</svg><script>]]>", "<!--<script>-->"])
    )
    inside += "".join(draw(st.lists(_elements(depth + 1), max_size=2))) if depth < 2 else ""
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{inside}</{tag}>"


@st.composite
def _damaged(draw):
    source = draw(st.sampled_from([each for each in HARMLESS.values() if len(each) < 1000]))
    values = list(re.finditer(r'(?<==")[^"]*|(?<=:)[^;"}<>]+(?=[;"}])', source))[1:]
    for value in reversed(values):
        if draw(st.integers(0, 5)) == 5:
            source = source[: value.start()] + draw(_VALUES) + source[value.end() :]
    return source


@settings(max_examples=round(200 * SCALE))
@given(
    source=_damaged()
    | st.builds(lambda css, body: svg(f"<style>*{{{css}}}</style>{BOX}{body}"), _CSS, _elements()),
    look=st.sampled_from(Look),
)
def test_any_svg_is_refused_or_made_inert(source, look):
    try:
        rendering = illustration(source, look)
    except PictusError:
        return
    assert_inert(rendering.figure.source)
    assert_inert(only(rendering).svg)
