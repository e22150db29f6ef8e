"""A shorthand for figures: "length AB 5|label=x; angle ABC 90" is two facts."""

import json

from lxml import etree

from visuals.figures import Look, default_alt_text, parse_figure, render


def _value(text):
    try:
        return json.loads(text)
    except ValueError:
        return text


def parts(text):
    found = []
    for part in filter(None, map(str.strip, text.split(";"))):
        words, *options = part.split("|")
        kind, points, *value = words.split()
        fields = {name: _value(setting) for name, _, setting in (each.partition("=") for each in options)}
        found.append(
            {"type": kind, "points": list(points), **fields} | ({"value": _value(value[0])} if value else {})
        )
    return found


def geometry(shapes, facts="", unknowns="", **fields):
    stated = {"shapes": parts(shapes), "facts": parts(facts), "unknowns": parts(unknowns)}
    return parse_figure({"kind": "geometry", **stated, **fields})


def plane(points, shapes="", **fields):
    listed = [
        {"label": name, **(place if isinstance(place, dict) else dict(zip("xy", place, strict=False)))}
        for name, place in points.items()
    ]
    return parse_figure({"kind": "plane", "points": listed, "shapes": parts(shapes), **fields})


def solved(*stated, **fields):
    return {name: complex(*point) for name, point in geometry(*stated, **fields).coordinates().items()}


def drawn_texts(figure):
    """What is written in the drawing, but for the numbers of a scale."""
    root = etree.fromstring(render(figure, looks=[Look.LIGHT]).drawings[Look.LIGHT].svg)
    texts = root.xpath("//*[local-name()='text'][not(ancestor::*[@data-role='ticks'])]")
    return [" ".join(text.itertext()) for text in texts]


def all_it_says(figure):
    description = render(figure, looks=[]).description.text
    traced = [f"{each.label} {each.detail} {each.context}" for each in figure.elements()]
    return "\n".join([*drawn_texts(figure), description, default_alt_text(figure), *traced])
