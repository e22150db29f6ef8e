"""Python-Markdown and MkDocs: `!!!` and `???` admonitions, `===` tabs, abbreviations, keys and marks."""

import re
from html import escape

from markdown import Markdown
from markdown.extensions.abbr import AbbrBlockprocessor
from markdown.extensions.admonition import AdmonitionProcessor
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .writing import (
    INTERRUPTS,
    add_inline_rule,
    add_line_rule,
    element,
    emit,
    emit_callout,
    emit_line,
    line_at,
)

ADMONITIONS = AdmonitionProcessor(Markdown().parser)
OPENER = re.compile(r"(!!!|\?\?\?\+?|===[+!]*) *(\S.*)")


def plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "admonition", _admonition, {"alt": INTERRUPTS})
    add_line_rule(md, AbbrBlockprocessor.RE.pattern, _abbreviation)
    add_line_rule(md, r"\[TOC\]|\[\[_?(?i:toc)_?\]\]", lambda state, match: emit(state, ""))
    add_line_rule(md, r"-+8<-+ *(.*)", _snippet)
    add_inline_rule(md, "+", r"(?<![\w+])\+\+([a-z0-9-]+(?:\+[a-z0-9-]+)*)\+\+(?![\w+])", _keys)
    add_inline_rule(md, "=", r"(?<![\w=])==(?=\w)([^=\n]++)(?<=\S)==(?![\w=])", _mark)


def _kind_and_title(marker: str, rest: str) -> tuple[str, str] | None:
    if marker.startswith("="):
        return ("tab", rest.strip('"')) if rest.startswith('"') else None
    # Python-Markdown reads the opening line. The body is read here, because it would flatten its lists.
    if match := ADMONITIONS.RE.match("!!! " + (f"note {rest}" if rest.startswith('"') else rest)):
        classes, title = ADMONITIONS.get_class_and_title(match)
        return classes.split()[0], title or ""
    return None


def _admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opener = OPENER.fullmatch(line_at(state, start))
    heading = opener and not state.is_code_block(start) and _kind_and_title(opener[1], opener[2])
    if not opener or not heading or silent:
        return bool(heading)
    indent = state.sCount[start]
    last, body_indent = start, indent + 4
    for number in range(start + 1, end):
        if not state.isEmpty(number):
            if state.sCount[number] < indent + 2:
                break
            last, body_indent = number, min(body_indent, state.sCount[number])
    body = state.getLines(start + 1, last + 1, body_indent, False)
    emit_callout(state, *heading, body, folded=opener[1] == "???")
    state.line = last + 1
    return True


def _abbreviation(state: StateBlock, match: re.Match[str]) -> None:
    with element(state, "dl"):
        emit_line(state, "dt", match["abbr"])
        emit_line(state, "dd", match["title"])


def _snippet(state: StateBlock, match: re.Match[str]) -> None:
    state.env["notes"].append(
        f"The text includes another file, {match[1] or 'a snippet'}, which was left out."
    )
    emit(state, "")


def _keys(state: StateInline, match: re.Match[str]) -> str:
    return "<span>" + "+".join(f"<kbd>{escape(key.title())}</kbd>" for key in match[1].split("+")) + "</span>"


def _mark(state: StateInline, match: re.Match[str]) -> str:
    return f"<span><mark>{state.md.renderInline(match[1], state.env)}</mark></span>"
