"""Callouts: GitHub's `> [!NOTE]`, with Obsidian's title after it, and its `-` for one that starts folded."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

MARKER = re.compile(r"\[!([A-Za-z][A-Za-z-]*)\]([+-]?)(?:[ \t]+|$)(.*)")

# The page styles five kinds. Any other word is the callout's title, in the style nearest to it.
STYLES = {
    "note": (),
    "tip": ("hint", "success", "check", "done", "solution", "answer"),
    "important": ("attention", "objectives", "keypoints", "question", "questions", "exercise", "challenge"),
    "warning": (),
    "caution": ("danger", "error", "failure", "fail", "bug"),
}
STYLE_OF = {word: style for style, words in STYLES.items() for word in (style, *words)}


def find_callouts(state: StateCore) -> None:
    """Turn each marked quote into `callout`, whose first child is `callout_title`."""
    tokens: list[Token] = []
    quotes: list[Token] = []
    stream = iter(state.tokens)
    for token in stream:
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close" and quotes.pop().type == "callout_open":
            token.type = "callout_close"
        elif token.type == "paragraph_open" and tokens and tokens[-1].type == "blockquote_open":
            tokens += _first_paragraph(tokens[-1], [token, next(stream), next(stream)])
            continue
        tokens.append(token)
    state.tokens[:] = tokens


def _first_paragraph(quote: Token, paragraph: list[Token]) -> list[Token]:
    inline = paragraph[1]
    first_line, _, rest = inline.content.partition("\n")
    marker = MARKER.fullmatch(first_line)
    if not marker:
        return paragraph
    word, fold, title = marker[1].lower(), marker[2], marker[3].strip()
    quote.type, quote.info = "callout_open", word
    quote.meta = {"style": STYLE_OF.get(word, "note"), "folded": fold == "-"}
    inline.content = rest.lstrip()
    shown = title or word.replace("-", " ").capitalize()
    return [
        Token("callout_title_open", "p", 1, level=quote.level + 1, block=True, meta=quote.meta),
        Token("inline", "", 0, level=quote.level + 2, content=shown, children=[], map=inline.map),
        Token("callout_title_close", "p", -1, level=quote.level + 1, block=True, meta=quote.meta),
        *(paragraph if rest else []),
    ]
