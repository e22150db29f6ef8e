"""Gives each attribute list of a Markdown dialect to the element that it was written for."""

from lxml import etree
from lxml.html import HtmlElement

from .tree import each


def apply_attributes(root: HtmlElement) -> None:
    latest: dict[bool, tuple[HtmlElement, HtmlElement]] = {}
    markers = each(root, "x-attributes")
    # A list for the next element is applied last first, so that a run of them shares one search.
    leading = [marker for marker in reversed(markers) if marker.get("x-for") == "next"]
    for marker in [*(marker for marker in markers if marker.get("x-for") != "next"), *leading]:
        is_next = marker.get("x-for") == "next"
        target = marker.getnext() if is_next else marker.getprevious()
        if is_next in latest and target is latest[is_next][0]:
            target = latest[is_next][1]
        elif target is None or (marker.get("x-for") == "inline" and target.tail):
            target = marker.getparent()
        latest[is_next] = (marker, target)
        _apply(marker, target)
    etree.strip_tags(root, "x-attributes")


def _apply(marker: HtmlElement, target: HtmlElement) -> None:
    for key, value in marker.items():
        if key == "class":
            value = f"{target.get('class', '')[:200]} {value}"
        target.set(key, value)
