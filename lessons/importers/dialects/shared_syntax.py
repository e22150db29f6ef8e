"""Writes the syntax that every dialect shares with the stored one as the HTML that `structure` reads."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lessons.text.callouts import find_callouts
from lessons.text.runs import alt_text

from .writing import maths, tag

TASKS: dict[object, str] = {True: "x", False: " "}
WRITERS: dict[str, Callable[[Token], str]] = {
    "math_inline": lambda token: maths(token.content, display=token.markup == "$$"),
    "math_block": lambda token: maths(token.content, display=True, number=token.info),
    "image": lambda token: tag("img", {**token.attrs, "alt": alt_text(token)}),
    "fence": lambda token: f"{tag('pre', {'data-language': token.info})}\n{escape(token.content)}</pre>",
    "callout_open": lambda token: tag("x-callout", {"kind": token.info, "folded": token.meta["folded"]}),
    "callout_close": lambda token: "</x-callout>",
    "callout_title_open": lambda token: "<x-title>",
    "callout_title_close": lambda token: "</x-title>",
    "footnote_ref": lambda token: tag("x-mention", {"label": token.meta["label"]}) + "</x-mention>",
    "footnote_reference_open": lambda token: tag("x-note", {"label": token.meta["label"]}),
    "footnote_reference_close": lambda token: "</x-note>",
    "list_item_open": lambda token: tag("li", {"data-task": TASKS.get(token.meta.get("checked"))}),
}


def render_as_html(md: MarkdownIt) -> None:
    def write(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        return WRITERS[tokens[index].type](tokens[index])

    md.core.ruler.before("inline", "callouts", find_callouts)
    for name in WRITERS:
        md.add_render_rule(name, write)
