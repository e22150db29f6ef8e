"""Gives each piece of text the elements that say how it looks, and takes out what is hidden."""

import re
from itertools import takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from ..structure.blanks import BLANK
from ..structure.furniture import NOT_CONTENT, SYNONYMS
from ..structure.maths import DRAWN_BY_SCRIPT, HOLD_TEX
from ..structure.tree import HEADINGS, become, is_empty, names_of, new
from ..structure.typed_lists import WORD_BULLET
from ..symbol_fonts import as_drawn
from .sheet import Sheet, Style

# In the order that they nest, outermost first.
MARKS = {
    "strong": ("font-weight", re.compile(r"bold(?:er)?|[6-9]\d\d")),
    "em": ("font-style", re.compile("italic|oblique")),
    "del": ("text-decoration", re.compile("line-through")),
    "u": ("text-decoration", re.compile("underline")),
    "sup": ("vertical-align", re.compile("super")),
    "sub": ("vertical-align", re.compile("sub")),
}
INLINE = {"span", "font", "a", "b", "i", "small", *MARKS}
# The look of anything larger is the site's design, and not the author's emphasis.
EMPHASISED = {*INLINE, "p", "li", "td"}
LOOK_BY_NATURE = {
    **{tag: {"strong", "em", "u"} for tag in (*HEADINGS, "th", "dt", "summary")},
    **{tag: {tag} for tag in MARKS},
    **{tag: {mark} for tag, mark in SYNONYMS.items()},
    "a": {"u"},
}
VERBATIM = {*NOT_CONTENT, "pre", "code", "math", "svg"}
FORMULA = {*DRAWN_BY_SCRIPT, "katex", "mwe-math-mathml-inline", "mwe-math-mathml-display"}


class Look(NamedTuple):
    marks: frozenset[str] = frozenset()
    said: frozenset[str] = frozenset()  # by an element above, which is enough
    font: str = ""
    in_word_list: bool = False


def apply_looks(body: HtmlElement, sheet: Sheet) -> None:
    _apply(body, sheet, Look())


def _apply(element: HtmlElement, sheet: Sheet, above: Look) -> None:
    style = sheet.style_of(element)
    if element.tag in NOT_CONTENT or (element.tag != "body" and _is_formula(element)):
        return
    if _is_hidden(element, style):
        mark = new("span" if is_empty(element) else "x-hidden")
        # A cell stays, so that those after it keep their columns.
        become(element, element.tag if element.tag in ("td", "th") else "span")
        element.append(mark)
        return
    if element.tag in VERBATIM or HOLD_TEX.intersection(names_of(element)):
        return
    if "lined" in style.get("mso-tab-count", ()):
        become(element, "span", f" {BLANK} ")
    look = _look(element, style, above)
    children = list(element)
    if element.tag != "br":
        element.text, marked = _marked(element.text, look)
        if marked is not None:
            element.insert(0, marked)
    for child in children:
        _apply(child, sheet, look)
        child.tail, marked = _marked(child.tail, look)
        if marked is not None:
            child.addnext(marked)
    if element.tag == "span":
        element.attrib.pop("style", None)  # Or it would be applied again.


def _is_formula(element: HtmlElement) -> bool:
    """A page hides a formula's source behind its drawing."""
    return element.tag.startswith("mjx-") or bool(FORMULA.intersection(names_of(element)))


def _is_hidden(element: HtmlElement, style: Style) -> bool:
    # A page that hides the whole of itself is waiting for a script to show it.
    return element.tag not in ("body", "main") and (
        element.get("hidden") is not None
        or "none" in style.get("display", ())
        or "hidden" in style.get("visibility", ())
        or "all" in style.get("mso-hide", ())
    )


def _look(element: HtmlElement, style: Style, above: Look) -> Look:
    marks = set(above.marks)
    for mark, (name, pattern) in MARKS.items() if style else ():
        if name not in style or "inherit" in style[name]:
            continue
        if any(map(pattern.fullmatch, style[name])):
            if element.tag in (INLINE if name == "vertical-align" else EMPHASISED):
                marks.add(mark)
        elif name.startswith("font"):
            marks.discard(mark)
            if SYNONYMS.get(element.tag) == mark and element.tag in INLINE:
                element.tag = "span"
    families = style.get("font-family") or element.get("face", "").replace(",", " , ").split()
    font = " ".join(takewhile(lambda word: word != ",", families)).strip("'\"")
    return Look(
        frozenset(marks),
        above.said.union(LOOK_BY_NATURE.get(element.tag, ())),
        above.font if font in ("", "inherit") else font,
        above.in_word_list or "mso-list" in style,
    )


def _marked(text: str | None, look: Look) -> tuple[str | None, HtmlElement | None]:
    """The text, or else an element to stand in its place."""
    if not text:
        return text, None
    if not (look.in_word_list and WORD_BULLET.fullmatch(f"{text} ")):
        text = as_drawn(text, look.font)
    marks = [mark for mark in MARKS if mark in look.marks and mark not in look.said]
    if not marks or (text.isspace() and "u" not in marks):
        return text, None
    marked = new(marks.pop(), text)
    for mark in reversed(marks):
        marked = new(mark, children=[marked])
    return None, marked
