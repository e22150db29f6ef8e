"""HTML with Markdown inside, as kramdown and Python-Markdown read it.

An element runs to its closing tag, whatever blank lines it holds. CommonMark would end it at the first.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from textwrap import dedent
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from lessons.text.raw_html import ELEMENTS, TAG, attributes_of

from .code_spans import CODE, outside_code
from .writing import INTERRUPTS, add_inline_rule, emit, emit_line, emit_markdown

BLOCKS = {*block_names, "pre", "script", "style", "svg", "video", "audio", "textarea"}
HOLD_BLOCKS = {"div", "section", "article", "aside", "details", "figure", "center", "blockquote", "main"}
HOLD_A_LINE = {"summary", "figcaption", "caption", "dt", "h1", "h2", "h3", "h4", "h5", "h6"}
TAG_OR_CODE = re.compile(rf"{TAG.pattern}|<!--(?s:.*?)(?:-->|\Z)|{CODE}", re.MULTILINE)
NEEDLESS_ESCAPE = re.compile(r"""\\(?=[|'"*])""")
MATHML = r"<(?:m:)?math\b(?:[^<]++|<(?!/?(?:m:)?math\b))*+</(?:m:)?math>"


class Pair(NamedTuple):
    opening: re.Match[str]
    closing: re.Match[str]


def plugin(md: MarkdownIt) -> None:
    md.block.ruler.disable("html_block")
    md.block.ruler.before("table", "element", _element, {"alt": INTERRUPTS})
    add_inline_rule(md, "<", MATHML, lambda state, match: match[0])
    md.inline.ruler.before("html_inline", "made_up_tag", _made_up_tag)


def prepare(text: str) -> str:
    """Put each MathML formula on one line, where no blank line or indent can break it."""
    return outside_code(MATHML, lambda maths: " ".join(maths[0].split()), text) if "math" in text else text


def _pairs(text: str) -> dict[int, Pair]:
    """Block elements by where they start."""
    unclosed: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    pairs = {}
    for tag in TAG_OR_CODE.finditer(text):
        name = (tag[2] or "").lower()
        if name not in BLOCKS or tag[0].endswith("/>"):
            continue
        if not tag[1]:
            unclosed[name].append(tag)
        elif unclosed[name]:
            opening = unclosed[name].pop()
            pairs[opening.start()] = Pair(opening, tag)
    return pairs


def _end_of_markup(state: StateBlock, position: int) -> int | None:
    """Where the comment or element that starts here ends; for an unpaired tag, where the tag does."""
    markup = TAG_OR_CODE.match(state.src, position)
    if not markup or (markup[2] and markup[2].lower() not in BLOCKS):
        return None
    known = state.env.setdefault("pairs", {})
    if state.src not in known:
        known[state.src] = _pairs(state.src)
    pair = known[state.src].get(position)
    return int(pair.closing.end()) if pair else markup.end()


def _element(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    position = state.bMarks[start] + state.tShift[start]
    # Inside an element, an indent is only tidiness.
    if not state.src.startswith("<", position) or (state.is_code_block(start) and not state.env.get("depth")):
        return False
    stop = _end_of_markup(state, position)
    if stop is None or silent:
        return stop is not None
    last = min(bisect_left(state.eMarks, stop), end - 1)
    rest = state.src[stop : state.eMarks[last]]
    text = state.getLines(start, last + 1, state.blkIndent, False)
    _emit_html(state, text[: len(text) - len(rest)].lstrip())
    if rest.strip():
        emit_markdown(state, rest.strip())
    state.line = last + 1
    return True


def _emit_html(state: StateBlock, html: str) -> None:
    position = 0
    for start, (opening, closing) in sorted(_pairs(html).items()):
        name, inner = opening[2].lower(), html[opening.end() : closing.start()]
        if start < position or not _holds_markdown(name, attributes_of(opening[3]), inner):
            continue
        emit(state, html[position : opening.end()])
        first, _, others = inner.partition("\n")
        if name in HOLD_A_LINE:
            emit_line(state, "span", inner)
        else:
            emit_markdown(state, f"{first.strip()}\n{dedent(others)}")
        position = closing.start()
    # OpenStax's converter escaped these in raw tables too, where no reader unescapes them.
    emit(state, NEEDLESS_ESCAPE.sub("", html[position:]) if state.env.get("kramdown") else html[position:])


def _holds_markdown(name: str, attributes: dict[str, str], inner: str) -> bool:
    if "markdown" in attributes:
        return attributes["markdown"] != "0"
    is_spaced = name in ("td", "th", "li", "dd", "p") and re.match(r"[ \t]*\n[ \t]*\n", inner)
    return name in HOLD_BLOCKS or name == "summary" or bool(is_spaced)


def _made_up_tag(state: StateInline, silent: bool) -> bool:
    """`<your name>` is text, unless the lesson closes such a tag somewhere."""
    tag = state.src[state.pos] == "<" and TAG.match(state.src, state.pos, state.posMax)
    if not tag or re.search("[=/]", tag[0]) or tag[2].lower() in ELEMENTS:
        return False
    if "closed" not in state.env:
        state.env["closed"] = set(re.findall(r"</([\w:-]+)", state.env["source"]))
    if tag[2] in state.env["closed"]:
        return False
    if not silent:
        state.push("text", "", 0).content = "<"
    state.pos += 1
    return True
