"""What the dialects' rules share: reading lines, and writing HTML with more Markdown inside it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lessons.text.limits import MAX_DEPTH, too_deep

Attributes = Mapping[str, object]
INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]


def tag(name: str, attributes: Attributes) -> str:
    given = {key: value for key, value in attributes.items() if value is not None and value is not False}
    valid = (f' {key}="{escape(str(value))}"' for key, value in given.items() if re.fullmatch(r"[\w-]+", key))
    return f"<{name}{''.join(valid)}>"


def maths(tex: str, *, display: bool, number: str = "", label: str | None = None) -> str:
    tex += rf" \tag{{{number}}}" if number else ""
    return f"{tag('x-tex', {'display': display, 'id': label})}{escape(tex)}</x-tex>"


def line_at(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def emit(state: StateBlock, html: str) -> None:
    state.tokens.append(Token("html_block", "", 0, content=html, block=True, level=state.level))


def emit_markdown(state: StateBlock, text: str) -> None:
    depth = state.env.get("depth", 0)
    if depth >= MAX_DEPTH:
        raise too_deep()
    state.env["depth"] = depth + 1
    tokens: list[Token] = []
    state.md.block.parse(text + "\n", state.md, state.env, tokens)
    for token in tokens:
        token.level += state.level + 1
    state.tokens.extend(tokens)
    state.env["depth"] = depth


def emit_line(state: StateBlock, name: str, text: str) -> None:
    """One line of Markdown, such as a title, in an element."""
    if text.strip():
        with element(state, name):
            state.tokens.append(Token("inline", "", 0, content=text.strip(), children=[]))


@contextmanager
def element(state: StateBlock, name: str, attributes: Attributes | None = None) -> Iterator[None]:
    emit(state, tag(name, attributes or {}))
    yield
    emit(state, f"</{name}>")


def emit_callout(state: StateBlock, kind: str, title: str, body: str, *, folded: bool = False) -> None:
    with element(state, "x-callout", {"kind": kind, "folded": folded}):
        emit_line(state, "x-title", title)
        emit_markdown(state, body)


def add_line_rule(md: MarkdownIt, pattern: str, write: Callable[[StateBlock, re.Match[str]], None]) -> None:
    """Syntax that is one whole line."""
    compiled = re.compile(pattern)

    def rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        match = compiled.fullmatch(line_at(state, start))
        if not match or state.is_code_block(start):
            return False
        if not silent:
            state.line = start
            write(state, match)
            state.line = start + 1
        return True

    md.block.ruler.before("table", pattern, rule, {"alt": INTERRUPTS})


def add_inline_rule(
    md: MarkdownIt, first: str, pattern: str, write: Callable[[StateInline, re.Match[str]], str | None]
) -> None:
    """Syntax that starts with the character `first`. `write` gives its HTML, or None to leave it as text."""
    compiled = re.compile(pattern)

    def rule(state: StateInline, silent: bool) -> bool:
        match = state.src[state.pos] == first and compiled.match(state.src, state.pos, state.posMax)
        # Inside a link's text the parser takes a matched "[" for a second link, and gives up the first.
        if not match or (silent and first == "[") or (html := write(state, match)) is None:
            return False
        if not silent:
            state.push("html_inline", "", 0).content = html
        state.pos = match.end()
        return True

    md.inline.ruler.before("newline", pattern, rule)
