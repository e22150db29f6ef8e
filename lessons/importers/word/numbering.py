"""Each list item's depth and number. mammoth starts every list at 1, and knows no letters and few styles."""

import re
from collections import defaultdict
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element
from lxml.html import HtmlElement

from ..structure.tree import each, remove
from .equations import WORD
from .styles import Settings, Styles, value

MAX_DEPTH = 9
# An item is given the style for its kind and depth, and starts with a run that holds its number.
NUMBER_STYLES = [
    "r.PictusNumber => x-number:fresh",
    *(
        f"p.Pictus-{tag}{depth} => {'ul|ol > li > ' * depth}{tag} > li:fresh"
        for tag in ("ul", "ol")
        for depth in range(MAX_DEPTH)
    ),
]
LIST_TYPES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
# "List Bullet 2" is the top level of a list of its own, which only looks nested.
LIST_STYLE = re.compile(r"list (bullet|number)(?: ([2-5]))?", re.IGNORECASE)
NEVER_AN_ITEM = re.compile(r"heading \d|title|toc \d", re.IGNORECASE)


class Level(NamedTuple):
    counter: str  # lists of one shape count on from each other
    kind: str
    start: int
    restarts: bool = False


class Numbering:
    def __init__(self, numbering: _Element, styles: Styles) -> None:
        self.styles = styles
        lists = {value(listed, ".", "numId"): listed for listed in numbering.iter(f"{WORD}num")}
        shape_of = {name: value(listed, "{*}abstractNumId") for name, listed in lists.items()}
        shapes: dict[str, dict[str, Level]] = {}
        linked: dict[str, str] = {}
        self.depth_of_style: dict[str, str] = {}
        for shape in numbering.iter(f"{WORD}abstractNum"):
            key = value(shape, ".", "abstractNumId")
            levels = {_depth(value(level, ".", "ilvl")): level for level in shape.iterfind("{*}lvl")}
            shapes[key] = {depth: _level(key, level) for depth, level in levels.items()}
            self.depth_of_style |= {value(level, "{*}pStyle"): depth for depth, level in levels.items()}
            linked[key] = shape_of.get(styles.named(value(shape, "{*}numStyleLink")).get("numId", ""), key)
        self.depth_of_style.pop("", None)
        self.lists = {}
        for name, listed in lists.items():
            key = linked.get(shape_of[name], "")
            self.lists[name] = shapes.get(key, {}) | _overrides(listed, key, shapes.get(key, {}))

    def write(self, document: _Element) -> None:
        counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
        begun: set[tuple[str, str]] = set()
        above: list[int] = []
        container = None
        for paragraph in list(document.iter(f"{WORD}p")):
            if paragraph.getparent() is not container:
                container, above = paragraph.getparent(), []
            settings = self.styles.of_paragraph(paragraph)
            name, style = settings.get("numId", ""), value(paragraph, "{*}pPr/{*}pStyle")
            depth = _depth(settings.get("ilvl") or self.depth_of_style.get(style, ""))
            level = self.lists.get(name, {}).get(depth) or _level_by_name(settings)
            if level:
                count = {key: number for key, number in counts[level.counter].items() if key <= depth}
                is_first = depth not in count or (level.restarts and (name, depth) not in begun)
                counts[level.counter] = count | {depth: level.start if is_first else count[depth] + 1}
                begun.add((name, depth))
            if level and not NEVER_AN_ITEM.fullmatch(settings.get("name", "")):
                named = LIST_STYLE.fullmatch(settings.get("name", ""))
                indent = max(int(depth), int(named[2] or 1) - 1 if named else 0)
                above = [*(other for other in above if other < indent), indent]
                _make_item(paragraph, len(above) - 1, level.kind, counts[level.counter][depth])
            elif next(paragraph.iter(f"{WORD}t", f"{WORD}drawing"), None) is not None:
                above = []


def _depth(given: str) -> str:
    return given if re.fullmatch("[0-8]", given) else "0"


def _start(given: str) -> int:
    return int(given[:6]) if given.isdecimal() else 1


def _level(counter: str, level: _Element) -> Level:
    return Level(counter, value(level, "{*}numFmt"), _start(value(level, "{*}start")))


def _overrides(listed: _Element, counter: str, shape: dict[str, Level]) -> dict[str, Level]:
    levels = {}
    for override in listed.iterfind("{*}lvlOverride"):
        depth, own = _depth(value(override, ".", "ilvl")), override.find("{*}lvl")
        if level := shape.get(depth) if own is None else _level(counter, own):
            start = value(override, "{*}startOverride")
            levels[depth] = level._replace(start=_start(start), restarts=True) if start else level
    return levels


def _level_by_name(settings: Settings) -> Level | None:
    """For a list style that the file gives no numbering. List 0 says that there is to be none."""
    named = LIST_STYLE.fullmatch(settings.get("name", ""))
    return Level(named[0], named[1].lower(), 1) if named and settings.get("numId") != "0" else None


def _make_item(paragraph: _Element, depth: int, kind: str, number: int) -> None:
    settings = paragraph.find(f"{WORD}pPr")
    if settings is None:
        paragraph.insert(0, settings := etree.Element(f"{WORD}pPr"))
    etree.strip_elements(settings, f"{WORD}pStyle")
    tag = "ul" if kind in ("bullet", "none") else "ol"
    etree.SubElement(settings, f"{WORD}pStyle", {f"{WORD}val": f"Pictus-{tag}{depth}"})
    if tag == "ol":
        run = etree.Element(f"{WORD}r")
        etree.SubElement(etree.SubElement(run, f"{WORD}rPr"), f"{WORD}rStyle", {f"{WORD}val": "PictusNumber"})
        etree.SubElement(run, f"{WORD}t").text = f"{LIST_TYPES.get(kind, '1')} {number}"
        settings.addnext(run)


def apply_numbers(root: HtmlElement) -> None:
    for marker in each(root, "x-number"):
        kind, _, number = (marker.text or "").partition(" ")
        marker.getparent().attrib.update({"type": kind, "value": number})
        remove(marker)
