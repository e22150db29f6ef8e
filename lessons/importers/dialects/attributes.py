"""Attribute lists, `{: #id .class key="value"}`, of Python-Markdown, kramdown and pandoc.

Each becomes an `x-attributes` element, which `structure` applies to the element that it is for.
"""

import re
from typing import Literal

from markdown.extensions.attr_list import get_attrs_and_remainder
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .writing import add_inline_rule, add_line_rule, emit, tag

INSIDE = r"""(?:"[^"\n]*+"|[^{}\n])*+"""
ONE = r"""(?:[#.][^\W\d][\w:.-]*+|[\w-]++=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s{}]++))"""
# Without the colon it could be a set or a template, so every part must look like an attribute.
BARE = rf"\{{ *+(?:{ONE} *+)++\}}|\{{-\}}"
ATTRIBUTE_LIST = rf"\{{:(?![:/]){INSIDE}\}}|{BARE}"


def plugin(md: MarkdownIt) -> None:
    add_line_rule(md, rf"(?:{ATTRIBUTE_LIST})++", _on_its_own_line)
    add_inline_rule(md, "{", ATTRIBUTE_LIST, _inline)
    add_inline_rule(md, "[", rf"\[([^\[\]\n]++)\](?=\{{:|{BARE})", _bracketed_span)


def read_attributes(source: str) -> dict[str, str]:
    pairs, _ = get_attrs_and_remainder(source.replace("}{:", " ").strip("{}: "))
    attributes = {key: value or "" for key, value in pairs if key != "."}
    if classes := [value for key, value in pairs if key in (".", "class") and value]:
        attributes["class"] = " ".join(classes)
    return attributes


def attributes_for(target: Literal["previous", "next", "inline"], attributes: dict[str, str]) -> str:
    return tag("x-attributes", {**attributes, "x-for": target}) + "</x-attributes>"


def _on_its_own_line(state: StateBlock, match: re.Match[str]) -> None:
    after_blank = state.line == 0 or state.isEmpty(state.line - 1)
    leads = after_blank and not state.isEmpty(state.line + 1)
    emit(state, attributes_for("next" if leads else "previous", read_attributes(match[0])))


def _inline(state: StateInline, match: re.Match[str]) -> str | None:
    attributes = read_attributes(match[0])
    is_attached = state.src[state.pos - 1 : state.pos] in tuple(")]*_`>$")
    is_marked = re.match(r"\{ *(?:[:#.-]|data-)", match[0])
    is_last = not state.src[match.end() : match.end() + 2].strip()
    if match[0].startswith("{:") or is_attached or (is_marked and is_last):
        return attributes_for("inline", attributes)
    return None


def _bracketed_span(state: StateInline, match: re.Match[str]) -> str | None:
    is_link = match[1].upper() in state.env.get("references", {})
    return None if is_link else f"<span>{state.md.renderInline(match[1], state.env)}</span>"
