"""The example figures, and short ways to draw one and read what was drawn."""

import json
from io import BytesIO
from pathlib import Path

from lxml import etree
from PIL import Image

from visuals.figures import KINDS, Look, parse_figure, render

CASES = Path(__file__).parents[2] / "cases"
GALLERY = Path(__file__).parents[3] / "docs" / "gallery"
DIAGRAM_KINDS = ("process", "graph", "tree", "timeline", "table", "mermaid", "svg")


def rows(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def example(kind):
    assert kind in KINDS
    return json.loads((CASES / "figures" / f"{kind}.json").read_text(encoding="utf-8"))


def drawn(data, look=Look.LIGHT, **options):
    return render(parse_figure(data), looks=[look], **options)


def diagram(source, look=Look.LIGHT):
    return drawn({"kind": "mermaid", "source": source}, look)


def svg(body, *, width=400, height=200, attributes=""):
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {attributes}>{body}</svg>'


def only(rendering):
    (drawing,) = rendering.drawings.values()
    return drawing


def texts(drawing):
    """What each `<text>` says, read with a plain XML parser and not with the code under test."""
    lines = (
        "".join(
            (" " if part.is_text and part.getparent().get("x") else "") + part
            for part in text.xpath(".//text()")
        )
        for text in etree.fromstring(drawing.svg).iter("{*}text")
    )
    return [" ".join(line.split()) for line in lines if line.strip()]


def codes(rendering, severity="error"):
    return {finding.code for finding in rendering.findings if finding.severity == severity}


def picture(png):
    return Image.open(BytesIO(png)).convert("RGB")
