"""Writes Mermaid source."""

import re

from visuals.figures.figure import Labelled
from visuals.figures.text.maths import written

_PUNCTUATION = re.compile(r"""[!-&(-+/:-@\[-`{-~]|^[-.,']|(?<=^\d)\.|(?<=^\d\d)\.""")


def escaped(text: str) -> str:
    """The text with every mark that Mermaid or its Markdown could act on written as a character code."""
    return _PUNCTUATION.sub(lambda mark: f"#{ord(mark[0])};", text)


def quoted(*lines: str) -> str:
    return '"' + "<br>".join(escaped(written(line)) for line in lines if line) + '"'


def node(name: str, part: Labelled, brackets: tuple[str, str] = ("[", "]")) -> str:
    return f"{name}{brackets[0]}{quoted(part.label, part.detail)}{brackets[1]}"


def flowchart(direction: str, statements: list[str]) -> str:
    return "\n    ".join([f"flowchart {direction}", *statements]) + "\n"
