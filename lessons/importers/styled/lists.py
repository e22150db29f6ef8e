"""Lists whose letters and depth are in the style sheet. Google Docs saves each level as a list of its own."""

import re

from lxml.html import HtmlElement

from ..structure.tree import each, remove
from .sheet import Sheet

GOOGLE_LIST = re.compile(r"(?<!\S)lst-(\S+-(\d))(?!\S)")
GOOGLE_COUNTER = re.compile(r"counter\(lst-ctn-([\w-]{1,80}), *([a-z-]+)\)")
TYPES = {
    **dict.fromkeys(["lower-alpha", "lower-latin"], "a"),
    **dict.fromkeys(["upper-alpha", "upper-latin"], "A"),
    "lower-roman": "i",
    "upper-roman": "I",
}


def nest_lists(body: HtmlElement, sheet: Sheet) -> None:
    counters = dict(GOOGLE_COUNTER.findall(sheet.text))
    above: list[tuple[int, HtmlElement]] = []
    following = None
    for items in each(body, "ul", "ol"):
        named = GOOGLE_LIST.search(items.get("class", ""))
        for kind in (
            *sheet.style_of(items).get("list-style-type", ()),
            counters.get(named[1]) if named else "",
        ):
            if kind in TYPES and items.tag == "ol":
                items.set("type", TYPES[kind])
        if not named or (first := items.find("li")) is None:
            continue
        level = int(named[2])
        above = [(depth, other) for depth, other in above if depth <= level and items is following]
        following = None if (items.tail or "").strip() else items.getnext()
        beside = above.pop()[1] if above and above[-1][0] == level else None
        if beside is not None and beside.tag == items.tag:
            first.attrib.update({"value": items.get("start", ""), "type": items.get("type", "1")})
            beside.extend(list(items))
            remove(items)
            items = beside
        elif above:
            # The text after it is to stay where it is.
            items.addprevious(rest := items.makeelement("span", {}))
            rest.tail, items.tail = items.tail, None
            next(above[-1][1].iterchildren("li", reversed=True)).append(items)
        above.append((level, items))
