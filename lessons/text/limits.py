"""How large and how deep a lesson's text may be."""

from collections.abc import Iterable

from markdown_it.token import Token

from lessons.errors import PictusError

MAX_BYTES = 2 * 1024 * 1024
MAX_DEPTH = 50
CONTAINERS = {"blockquote", "bullet_list", "ordered_list", "dl", "footnote_reference"}


def check_size(body: str) -> None:
    if len(body) > MAX_BYTES or len(body.encode(errors="replace")) > MAX_BYTES:
        raise too_long()


def too_long() -> PictusError:
    return PictusError("too_large", "The lesson's text is over the limit of 2 MB; split it into lessons.")


def too_deep() -> PictusError:
    return PictusError("too_deep", f"The lesson nests lists or quotes more than {MAX_DEPTH} deep.")


def check_depth(tokens: Iterable[Token]) -> None:
    depth = 0
    for token in tokens:
        if token.nesting and token.type.rpartition("_")[0] in CONTAINERS:
            depth += token.nesting
            if depth > MAX_DEPTH:
                raise too_deep()
