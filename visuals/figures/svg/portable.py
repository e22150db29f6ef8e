"""Spells out what a browser works out for itself, for the converters that make PNGs and PDFs.

They drop text whose font they lack, fall back badly between scripts, and ignore `direction`.
"""

from pathlib import Path

from lxml import etree

from visuals.figures.svg.runs import generic_family
from visuals.figures.svg.vocabulary import NAMESPACE, TEXTS
from visuals.figures.text.fonts import VENDORED_FONTS, Font, bold_of, font_for, font_runs, stand_in

_EMBED_RIGHT_TO_LEFT, _POP = "\u202b", "\u202c"


def make_portable(root: etree._Element) -> list[Path]:
    """Names an installed font for every stretch of text, and returns the files of those fonts."""
    fonts: set[Font] = set()
    for text in list(root.iter(f"{{{NAMESPACE}}}text")):
        if _inherited(text, "direction") == "rtl":
            _embed_direction(text)
        for node in list(text.iter(*(f"{{{NAMESPACE}}}{name}" for name in TEXTS))):
            fonts |= _name_fonts(node)
    paths = {each.path for font in fonts for each in (font, bold_of(font))}
    return [*VENDORED_FONTS, *sorted(paths - set(VENDORED_FONTS))]


def _inherited(node: etree._Element, name: str) -> str:
    return next((value for each in (node, *node.iterancestors()) if (value := each.get(name))), "")


def _embed_direction(text: etree._Element) -> None:
    anchors = {node: _inherited(node, "text-anchor") or "start" for node in text.iter()}
    for node, anchor in anchors.items():
        node.set("text-anchor", {"start": "end", "end": "start"}.get(anchor, anchor))
        if node.text:
            node.text = _EMBED_RIGHT_TO_LEFT + node.text + _POP
    text.set("direction", "ltr")


def _name_fonts(node: etree._Element) -> set[Font]:
    generic = generic_family(_inherited(node, "font-family"))
    main = (stand_in(generic) if generic else None) or font_for("a")
    assert main
    node.set("font-family", f"'{main.family}'")
    fonts = {main}

    def spans(text: str | None) -> list[etree._Element]:
        made = []
        for font, run in font_runs(text or ""):
            font = main if not font or all(map(main.has, run)) else font
            fonts.add(font)
            made.append(etree.Element(f"{{{NAMESPACE}}}tspan", {"font-family": f"'{font.family}'"}))
            made[-1].text = run
        return made

    if not "".join(map(str, node.itertext())).isascii():
        children = spans(node.text) if node.text else []
        for child in list(node):
            tail, child.tail = child.tail, None
            children += [child, *(spans(tail) if tail else [])]
        node.text = None
        node[:] = children
    return fonts
