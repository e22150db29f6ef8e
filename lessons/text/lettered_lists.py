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
            if token.tag == "ul" and (lettering := _lettering(items)):
                opening.type, token.type = "ordered_list_open", "ordered_list_close"
                opening.tag = token.tag = "ol"
                opening.attrs = lettering
                for item in items:
                    item.content = item.content.partition(")")[2].lstrip()


def _lettering(items: list[Token]) -> dict[str, str | int | float] | None:
    """The list's `type` and `start`."""
    starts = ["".join(item.content.split(maxsplit=1)[:1]) for item in items if item.type == "inline"]
    if len(items) < 2 or len(starts) < len(items):
        return None
    for style, labels in LABELS.items():
        marked = [f"({label})" for label in labels]
        if starts[0] in marked and starts == marked[(first := marked.index(starts[0])) :][: len(starts)]:
            return {"type": style, "start": first + 1}
    return None
