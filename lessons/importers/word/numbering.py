"""The number that Word shows on each list item. mammoth starts every list at 1, and knows no letters."""

from collections import defaultdict

from lxml import etree
from lxml.etree import _Element
from lxml.html import HtmlElement

from ..structure.tree import each, remove
from .equations import WORD

NUMBER_STYLES = ["r.PictusNumber => x-number:fresh"]
LIST_TYPES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def write_numbers(document: _Element, numbering: _Element) -> None:
    """Start each numbered paragraph with a run that holds its list's type and its number."""
    shapes = {_value(shape, ".", "abstractNumId"): shape for shape in numbering.iter(f"{WORD}abstractNum")}
    lists = {_value(listed, ".", "numId"): listed for listed in numbering.iter(f"{WORD}num")}
    counts: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for paragraph in list(document.iter(f"{WORD}p")):
        name = _value(paragraph, "{*}pPr/{*}numPr/{*}numId")
        depth = _value(paragraph, "{*}pPr/{*}numPr/{*}ilvl")[:1] or "0"
        if name not in lists or not depth.isdigit():
            continue
        shape = shapes.get(_value(lists[name], "{*}abstractNumId"), lists[name])
        level = f"{{*}}lvl[@{WORD}ilvl='{depth}']"
        start = _value(lists[name], f"{{*}}lvlOverride[@{WORD}ilvl='{depth}']/{{*}}startOverride")
        start = start or _value(shape, f"{level}/{{*}}start")
        number = counts[name].get(depth, int(start[:6]) - 1 if start.isdecimal() else 0) + 1
        counts[name] = {above: count for above, count in counts[name].items() if above < depth}
        counts[name][depth] = number
        run = etree.Element(f"{WORD}r")
        etree.SubElement(etree.SubElement(run, f"{WORD}rPr"), f"{WORD}rStyle", {f"{WORD}val": "PictusNumber"})
        kind = LIST_TYPES.get(_value(shape, f"{level}/{{*}}numFmt"), "1")
        etree.SubElement(run, f"{WORD}t").text = f"{kind} {number}"
        paragraph.insert(1, run)


def _value(element: _Element, path: str, name: str = "val") -> str:
    found = element.find(path)
    return "" if found is None else found.get(WORD + name, "")


def apply_numbers(root: HtmlElement) -> None:
    for marker in each(root, "x-number"):
        item = marker.getparent()
        if item.tag == "li" and item.getprevious() is None:
            kind, _, number = (marker.text or "").partition(" ")
            item.getparent().attrib.update({"type": kind, "start": number})
        remove(marker)
