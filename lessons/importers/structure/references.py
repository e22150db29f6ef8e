"""Cross-references. One with no words of its own reads as what it points to: "Figure 2", or a heading."""

import re
from collections import Counter
from urllib.parse import unquote

from lxml.html import HtmlElement
from markdown.extensions.toc import slugify as python_markdown_slug

from lessons.text.parser import slugify

from .tree import HEADINGS, become, each, first_child, names_of, new, prepend, words_of

NAMED_ALREADY = re.compile(
    r"(?i)\b(fig(?:ure)?|table|eq(?:uatio)?n?|example|exercise|question|section|chapter)s?\.?\s*\(?$"
)
KIND_BY_ID = {"fig": "figure", "tab": "table", "tbl": "table", "eq": "equation", "chap": "chapter"}
KIND_BY_TAG = {"img": "Figure", "table": "Table", "x-tex": "Equation"}


def resolve_references(root: HtmlElement, notes: list[str]) -> None:
    targets = _targets(root)
    links = [(link, targets.get(_fragment(link))) for link in each(root, "a") if link.get("href")]
    numbers = _number(root, {target for link, target in links if target is not None and _is_bare(link)})
    slugs = _slugs(root)
    for link, target in links:
        if _is_bare(link):
            _give_words(link, target, numbers, notes)
        if target in slugs:
            link.tag = "a"
            link.set("href", f"#{slugs[target]}")
        elif link.get("href", "").startswith("#"):
            link.tag = "span"


def _fragment(link: HtmlElement) -> str:
    href = link.get("href", "")
    return unquote(href[1:]) if href.startswith("#") else ""


def _is_bare(link: HtmlElement) -> bool:
    words = words_of(link)
    is_key = words in ("", f"[{link.get('data-reference')}]") and link.get("data-reference") is not None
    return words == "[link]" or is_key


def _slugs(root: HtmlElement) -> dict[HtmlElement | None, str]:
    seen: Counter[str] = Counter()
    slugs: dict[HtmlElement | None, str] = {}
    for heading in root.iter(*HEADINGS):
        slug = slugify(words_of(heading))
        slugs[heading] = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
    return slugs


def _targets(root: HtmlElement) -> dict[str, HtmlElement]:
    targets = {python_markdown_slug(words_of(heading), "-"): heading for heading in root.iter(*HEADINGS)}
    targets |= {slug: heading for heading, slug in _slugs(root).items() if heading is not None}
    for element in root.iterdescendants():
        if name := element.get("id") or (element.tag == "a" and element.get("name")):
            targets[name] = _what_it_labels(element)
    targets.pop("", None)
    return targets


def _what_it_labels(element: HtmlElement) -> HtmlElement:
    """An id may be on a wrapper around the thing, or on an empty anchor in its heading or caption."""
    if element.tag in ("a", "span"):
        element = next(element.iterancestors("figure", *HEADINGS), element)
    inner: HtmlElement | None = element
    while inner is not None and inner.tag in ("div", "p", "span", "section") and not _box_kind(inner):
        inner = first_child(inner)
    if inner is not None and inner.tag == "figure":
        inner = next(inner.iter("table", "img"), inner)
    return inner if inner is not None and inner.tag in (*KIND_BY_TAG, *HEADINGS) else element


def _box_kind(element: HtmlElement) -> str | None:
    return next((name.title() for name in names_of(element) if name in ("example", "exercise")), None)


def _number(root: HtmlElement, referred: set[HtmlElement]) -> dict[HtmlElement | None, tuple[str, int]]:
    """Number what is referred to, in reading order, and show the number on it."""
    counts: Counter[str] = Counter()
    numbers: dict[HtmlElement | None, tuple[str, int]] = {}
    for element in each(root):
        if element in referred and (kind := KIND_BY_TAG.get(element.tag) or _box_kind(element)):
            counts[kind] += 1
            numbers[element] = (kind, counts[kind])
            _show_number(element, kind, counts[kind])
    return numbers


def _show_number(element: HtmlElement, kind: str, number: int) -> None:
    if element.tag == "x-tex":
        element.text = re.sub(r"\\tag\{[^{}]*\}", "", element.text or "") + rf" \tag{{{number}}}"
    elif element.tag not in KIND_BY_TAG:
        element.set("data-label", f"{kind} {number}")
    else:
        figure = next(element.iterancestors("figure"), None)
        caption = figure.find("figcaption") if figure is not None else None
        if caption is None:
            caption = new("figcaption")
            (element.addprevious if element.tag == "table" else element.addnext)(caption)
        label = new("em", f"{kind} {number}.")
        label.tail = " "
        paragraph = first_child(caption)
        prepend(paragraph if paragraph is not None and paragraph.tag == "p" else caption, label)


def _give_words(
    link: HtmlElement,
    target: HtmlElement | None,
    numbers: dict[HtmlElement | None, tuple[str, int]],
    notes: list[str],
) -> None:
    previous = link.getprevious()
    before = (link.getparent().text if previous is None else previous.tail) or ""
    is_named = NAMED_ALREADY.search(before[-20:])
    if target in numbers:
        kind, number = numbers[target]
        words = str(number) if is_named else f"{kind} {number}"
    elif target is not None and target.tag in HEADINGS:
        words = f"“{words_of(target)}”"
    elif target is not None:
        words = "(in this lesson)" if is_named else "another part of this lesson"
    else:
        name = link.get("href", "").lower().rpartition("#")[2]
        kind = next(
            (kind for key, kind in KIND_BY_ID.items() if re.search(rf"(?<![a-z]){key}", name)), "section"
        )
        words = "(not in this lesson)" if is_named else f"another {kind}"
        notes.append("Some cross-references point outside this file, and now say so in words.")
    become(link, "span", f" {words}" if is_named and before[-1].isalpha() else words)
