"""Roles: MyST's {ref}`target`, and the :numref:`target` of Sphinx and D2L. Also wiki links."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from ..structure.citations import cite
from .attributes import attributes_for
from .writing import add_inline_rule, add_line_rule, emit, emit_line, maths, tag

TITLED = re.compile(r"(.*?) ?<([^<>]+)>", re.DOTALL)
REFERENCES = {"ref", "numref", "eqref", "eq", "prf:ref", "any"}
ELEMENTS = {
    "sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd", "u": "u",
    "del": "del", "strong": "strong", "emphasis": "em", "guilabel": "strong", "menuselection": "strong",
    **dict.fromkeys(["code", "literal", "file", "command", "samp"], "code"),
    **dict.fromkeys(["func", "class", "meth", "mod", "attr"], "code"),
}  # fmt: skip
SPHINX_ROLES = "|".join([*REFERENCES, *ELEMENTS, "cite[tp]?", "math", "term", "doc"])


def plugin(md: MarkdownIt) -> None:
    # A link to the glossary in brackets, after the term itself, says nothing without the glossary.
    add_inline_rule(md, "[", r"\[\{term\}`def ?<[^`]++`\](?!\()", lambda state, match: "")
    add_inline_rule(md, "{", r"\{([a-zA-Z][\w:+-]*+)\}`([^`]++)`", _role)
    add_inline_rule(md, ":", rf":({SPHINX_ROLES}):`([^`]++)`", _role)
    add_line_rule(
        md, r":(label|eqlabel|width|height|begin_tab|end_tab|bibliography):(?:`([^`]*)`)?", _d2l_line
    )
    add_inline_rule(md, "!", r"!\[\[([^\[\]|\n]+\.\w{3,4})(?:\|[^\[\]\n]*)?\]\]", _wiki_picture)
    add_inline_rule(
        md, "[", r"(?<![\w\]])\[\[([^\W\d][^\[\]|,\n]++)(?:\|([^\[\]\n]++))?\]\](?![(\[])", _wiki_link
    )


def _role(state: StateInline, match: re.Match[str]) -> str:
    name, content = match[1].removeprefix("py:"), match[2]
    titled = TITLED.fullmatch(content)
    title, target = (titled[1], titled[2]) if titled else ("", content)
    if name == "math":
        return maths(content, display=False)
    if name.startswith(("cite", "footcite")):
        return f"<span>{escape(cite(content, in_brackets=name not in ('citet', 'cite:t')))}</span>"
    if name in REFERENCES:
        words = "" if "%s" in title or "{number}" in title else title
        return tag("a", {"href": f"#{target}", "data-reference": ""}) + f"{escape(words)}</a>"
    if name == "doc" and not title:
        title = target.rpartition("/")[2].replace("-", " ").replace("_", " ")
    element = ELEMENTS.get(name, "span")
    return f"<span><{element}>{escape(title or target)}</{element}></span>"


def _d2l_line(state: StateBlock, match: re.Match[str]) -> None:
    if match[1].endswith("label") and match[2]:
        emit(state, attributes_for("previous", {"id": match[2]}))
    elif match[1] == "begin_tab" and match[2] not in (None, "toc"):
        emit_line(state, "p", f"*For {match[2]}:*")
    else:
        emit(state, "")


def _wiki_picture(state: StateInline, match: re.Match[str]) -> str:
    return tag("img", {"src": match[1], "alt": ""})


def _wiki_link(state: StateInline, match: re.Match[str]) -> str:
    return f"<span>{escape(match[2] or match[1])}</span>"
