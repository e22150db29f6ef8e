"""Maths as MathJax takes it, which is looser than the stored dialect."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from lessons.text.maths_syntax import DOUBLE_DOLLARS

from .attributes import BARE, read_attributes
from .writing import INTERRUPTS, add_inline_rule, emit, line_at, maths

ENVIRONMENTS = r"(?:equation|align(?:ed|at)?|eqnarray|gather(?:ed)?|multline|array|cases|[pbvBV]?matrix)\*?"
BEGIN = re.compile(rf"\\begin\{{({ENVIRONMENTS})\}}")
AFTER = re.compile(rf"\s*(?P<attributes>{BARE})|\s*\((?P<label>[A-Za-z][\w:-]+)\)")
MAX_LINES = 200
# Spaces inside the dollars are allowed only around what is plainly TeX, never around prices.
SPACED = r"(?<![\w$])\$(?!\$|\d[\d,.]*\s+[A-Za-z]{2})([^$`\n]++)\$(?![\d$])"
PLAINLY_TEX = re.compile(r"\\[A-Za-z]{2}|[\w})][_^][\w{]|^ [A-Za-z](?: ?[=<>+-] ?\w+)* $")


def plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("math_block", "loose_maths", _display, {"alt": INTERRUPTS})
    add_inline_rule(md, "$", r"\$`([^`]++)`\$", lambda state, match: maths(match[1], display=False))
    add_inline_rule(md, "$", SPACED, _spaced)
    add_inline_rule(md, "$", DOUBLE_DOLLARS, _kramdown_inline)
    add_inline_rule(md, "\\", r"\\(?:eq)?ref\{([^{}]++)\}", _reference)


def _display(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A bare environment, or `$$` with blank lines inside or a label after."""
    first = line_at(state, start)
    environment = BEGIN.match(first)
    if state.is_code_block(start) or not (environment or first.startswith("$$")):
        return False
    closer = rf"\end{{{environment[1]}}}" if environment else "$$"
    lines: list[str] = []
    for number in range(start, min(end, start + MAX_LINES)):
        line = line_at(state, number) if lines or environment else first[2:]
        tex, found, rest = line.partition(closer)
        lines.append(tex + (found if environment else ""))
        if found:
            break
    else:
        return False
    after = AFTER.fullmatch(rest)
    content = "\n".join(lines)
    is_loose = environment or after or ("" in lines[1:-1] and PLAINLY_TEX.search(content) and not silent)
    if not is_loose or (rest.strip(" .,") and not after):
        return False
    if not silent:
        label = after and (after["label"] or read_attributes(after["attributes"]).get("id"))
        emit(state, maths(content, display=True, label=label or None))
        state.line = number + 1
    return True


def _spaced(state: StateInline, match: re.Match[str]) -> str | None:
    is_spaced = match[1] != match[1].strip()
    return maths(match[1].strip(), display=False) if is_spaced and PLAINLY_TEX.search(match[1]) else None


def _kramdown_inline(state: StateInline, match: re.Match[str]) -> str | None:
    return maths(match[1].strip(), display=False) if state.env.get("kramdown") else None


def _reference(state: StateInline, match: re.Match[str]) -> str:
    return maths(match[0], display=False)
