"""The kinds of text in these agents' replies, each tidied as it is read."""

import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator

from lessons.agents.replies import asked
from lessons.errors import PictusError
from lessons.text import block_html, parse

_LONGEST_HEADING = 200
_MARKER = re.compile(r"^(?:[-*•]|\d{1,2}[.)])\s+")
_LINK_OUT = re.compile(r'<a [^>]*href="(?!#)')


def _prose(text: str) -> str:
    """A model cannot know that an address exists, or where it leads."""
    if not text:
        raise ValueError("it is empty")
    try:
        document = parse(text)
    except PictusError as error:
        raise ValueError(error.message.rstrip(".")) from None
    if any(block.pictures or _LINK_OUT.search(block_html(document, block)) for block in document.blocks):
        raise ValueError("take out its links and pictures, and write an example address as code")
    return text


def _heading(text: str) -> str:
    text = _MARKER.sub("", " ".join(text.split()).lstrip("# "))
    if text.startswith("**") and text.endswith("**"):
        text = text.strip("* ")
    if len(text) > _LONGEST_HEADING:
        raise ValueError("it must be a few words")
    return _prose(text)


def _item(text: str) -> str:
    """The page numbers a list itself."""
    return _prose(_MARKER.sub("", text))


def _distinct(items: list[str]) -> list[str]:
    if not items:
        raise ValueError("it is empty")
    return list(dict.fromkeys(items))


Prose = Annotated[str, AfterValidator(_prose)]
Heading = Annotated[str, AfterValidator(_heading), asked(minLength=3, maxLength=100)]
Item = Annotated[str, AfterValidator(_item), asked(minLength=10, maxLength=400)]
Items = Annotated[list[Item], AfterValidator(_distinct)]


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)
