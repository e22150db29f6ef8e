"""Footnotes, as pandoc, Word, Sphinx, kramdown and OpenStax link them: a raised number to a listed note."""

import re

from lxml.html import HtmlElement

from .tree import HEADINGS, become, each, is_empty, move_content, names_of, new, remove, words_of

NOTE_ID = re.compile(r"fn|note", re.IGNORECASE)
NUMBER = re.compile(r"\[?\w{1,3}\]?|[*†‡]")


def find_footnotes(root: HtmlElement) -> None:
    notes = {note.get("id"): note for note in each(root, "li", "aside", "p", "div") if note.get("id")}
    labels: dict[str, str] = {}
    taken = {note.get("label") for note in root.iter("x-note")}

    def new_label() -> str:
        number = len(taken) + 1
        while str(number) in taken:
            number += 1
        taken.add(str(number))
        return str(number)

    for link in each(root, "a"):
        target = link.get("href", "").removeprefix("#")
        if target in notes and _is_mention(link, target) and notes[target] not in link.iterancestors():
            if target not in labels:
                labels[target] = new_label()
            _mention(link, labels[target])
    for target, label in labels.items():
        _move_note(root, notes[target], label)
    for inline in each(root, "x-inline-note"):
        label = new_label()
        root.append(move_content(inline, new("x-note", label=label)))
        become(inline, "x-mention", label=label)
    for container in each(root, "div", "section") if labels else ():
        if any("footnote" in name for name in names_of(container)) and _has_only_a_heading(container):
            remove(container)


def _is_mention(link: HtmlElement, target: str) -> bool:
    is_named = any("note" in name for name in names_of(link)) or NOTE_ID.search(target)
    return bool(is_named and NUMBER.fullmatch(words_of(link)))


def _mention(link: HtmlElement, label: str) -> None:
    for raised in link.iterancestors("sup"):
        raised.tag = "span"
    become(link, "x-mention", label=label)


def _move_note(root: HtmlElement, note: HtmlElement, label: str) -> None:
    for link in each(note, "a"):
        if link.get("href", "").startswith("#") and re.fullmatch(r"[\d\W\ufe0e]*", words_of(link)):
            remove(link)
    root.append(move_content(note, new("x-note", label=label)))
    remove(note)


def _has_only_a_heading(container: HtmlElement) -> bool:
    return (
        all(part.tag in (*HEADINGS, "hr") or is_empty(part) for part in container)
        and not (container.text or "").strip()
    )
