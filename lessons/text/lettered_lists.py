"""A list whose items start `(a)`, `(b)`, `(c)` is lettered, so that an answer can say "b"."""

from string import ascii_lowercase, ascii_uppercase

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv"]
LABELS = {"a": list(ascii_lowercase), "A": list(ascii_uppercase), "i": ROMAN, "I": [n.upper() for n in ROMAN]}


def find_lettered_lists(state: StateCore) -> None:
    lists: list[tuple[Token, list[Token]]] = []
    for position, token in enumerate(state.tokens):
        if token.type in ("bullet_list_open", "ordered_list_open"):
            lists.append((token, []))
        elif token.type == "list_item_open":
            lists[-1][1].append(state.tokens[position + 2])
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            opening, items = lists.pop()
            if token.tag == "ul" and (style := _style(items)):
                opening.type, token.type = "ordered_list_open", "ordered_list_close"
                opening.tag = token.tag = "ol"
                opening.attrSet("type", style)
                for item in items:
                    item.content = item.content.partition(")")[2].lstrip()


def _style(items: list[Token]) -> str | None:
    starts = ["".join(item.content.split(maxsplit=1)[:1]) for item in items if item.type == "inline"]
    for style, labels in LABELS.items():
        if (
            len(items) > 1
            and len(starts) == len(items)
            and starts == [f"({x})" for x in labels[: len(items)]]
        ):
            return style
    return None
