"""Lines as the parser counts them. `str.splitlines` also breaks at U+2028 and form feeds."""

import re

LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def split_lines(text: str) -> list[str]:
    """Each line with its ending."""
    return LINE.findall(text)


def is_blank(line: str) -> bool:
    return not line.strip(" \t\r\n")
