"""Tells code from the text around it, for the few repairs that must come before parsing."""

import re
from collections.abc import Callable

FENCED = (
    r"^[ \t>]*+(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+).*+(?:\n(?![ \t>]*+(?P=fence)[`~]*+[ \t]*$).*+)*+(?:\n.*)?"
)
INLINE = r"(?<![`\\])(?P<ticks>`++)[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`)"
CODE = rf"{FENCED}|{INLINE}"


def outside_code(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    either = re.compile(rf"(?P<code>{CODE})|{pattern}", re.MULTILINE)
    return either.sub(lambda match: match[0] if match["code"] else replace(match), text)
