"""Makes each picture and table that has a caption a `figure` with a `figcaption`."""

import re
from urllib.parse import quote

from lxml.html import HtmlElement

from .citations import cite
from .symbols import COMMANDS
from .tree import each, first_child, is_empty, move_content, names_of, new, prepend, remove, words_of

CITATION = re.compile(r"(?<!\S)@[A-Za-z]+:?\d\d\w*")
SYMBOLS = {name: symbol for symbol, name in COMMANDS.items()}
NO_DESCRIPTION = {"image", "img", "picture", "alt text", "alt"}


def find_figures(root: HtmlElement) -> None:
    for element in each(root, "div"):
        if "figure" in names_of(element):
            element.tag = "figure"
    for element in each(root, "p", "div"):
        if "caption" in names_of(element) and element.getparent().tag == "figure":
            element.tag = "figcaption"
    for picture in each(root, "img"):
        _tidy_picture(picture)
    for caption in each(root, "caption"):
        table = caption.getparent()
        figure = _wrap(table)
        prepend(figure, move_content(caption, new("figcaption")))
        caption.drop_tree()
    for caption in each(root, "figcaption"):
        _tidy_caption(caption)


def _tidy_picture(picture: HtmlElement) -> None:
    alt = " ".join(picture.get("alt", "").split())
    # pandoc copies a caption into the alt text with its TeX and its citation keys as they were typed.
    alt = CITATION.sub(lambda key: cite(key[0], in_brackets=False), alt).replace("^{\\prime}", "′")
    alt = re.sub(r"\\([A-Za-z]+)", lambda command: SYMBOLS.get(command[1], command[0]), alt)
    picture.set("alt", "" if alt.lower() in NO_DESCRIPTION else alt)
    source = (picture.get("data-src") or picture.get("src", "")).strip().replace("\\", "/")
    picture.set("src", quote(source, safe="%/:?#[]@!$&'*+,;=~"))
    # With an attribute list, as in OpenStax books, a picture's title is its caption.
    parent = picture.getparent()
    is_alone = len(parent) == 1 and not (parent.text or "").strip() and not (picture.tail or "").strip()
    if picture.get("x-for") and (picture.get("title") or picture.get("data-title")) and is_alone:
        caption = new(
            "figcaption", children=[new("span", picture.get("data-title"), **{"data-type": "title"})]
        )
        caption[0].tail = picture.attrib.pop("title", "")
        _wrap(picture).append(caption)


def _wrap(element: HtmlElement) -> HtmlElement:
    figure = new("figure")
    element.addprevious(figure)
    figure.tail, element.tail = element.tail, None
    figure.append(element)
    return figure


def _tidy_caption(caption: HtmlElement) -> None:
    if words_of(caption).lower() in NO_DESCRIPTION or is_empty(caption):
        remove(caption)
        return
    title = first_child(caption)
    while title is not None and "title" not in names_of(title):
        title = first_child(title)
    if title is not None and words_of(title) != words_of(caption):
        stop = " " if words_of(title).endswith((".", "?", "!", ":")) else ". "
        if len(title) == 0:
            title.text = (title.text or "").rstrip()
        title.tail = stop + (title.tail or "")
