"""An aid's place in a lesson, in a form that outlasts edits to the text."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Self

from .document import Block, Document
from .likeness import Features, features, share

MAX_QUOTE = 1000
ENOUGH = 0.55
# So few words turn up anywhere, and must be most of the block as well.
FEW_FEATURES = 8


@dataclass(frozen=True)
class Anchor:
    """A passage, by its headings and its words. The other fields tell it from passages like it."""

    heading_path: tuple[str, ...]
    quote: str
    occurrence: int = 0  # which of the `copies` blocks with this very quote
    copies: int = 1
    rival: float = 0.0  # the likeness of the nearest other block, which an edited passage must beat
    following: str = ""  # for a heading, the next block's quote: it finds the heading once renamed

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"heading_path": list(self.heading_path)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        fields: dict[str, Any] = {**data, "heading_path": tuple(data["heading_path"])}
        return cls(**fields)


def anchor_at(document: Document, block_index: int) -> Anchor:
    block = document.blocks[block_index]
    quotes = _quotes(document)
    quote = quotes[block.index]
    copies = [index for index, other in enumerate(quotes) if other == quote]
    has_next = block.kind == "heading" and block.index + 1 < len(quotes)
    return Anchor(
        heading_path=document.sections[block.section].path,
        quote=quote,
        occurrence=copies.index(block.index),
        copies=len(copies),
        rival=max(_likenesses(document, quote).values(), default=0.0),
        following=quotes[block.index + 1] if has_next else "",
    )


def locate(document: Document, anchor: Anchor) -> int | None:
    """The index of the block after which the figure goes, or None when the passage is gone."""
    for search in (_unchanged, _renamed_heading, _edited):
        if (index := search(document, anchor)) is not None:
            return index
    return None


def _unchanged(document: Document, anchor: Anchor) -> int | None:
    copies = [index for index, quote in enumerate(_quotes(document)) if quote == anchor.quote]
    ranked = sorted(enumerate(copies), key=lambda copy: abs(copy[0] - anchor.occurrence))
    for _, index in ranked:
        if _path(document, index) == anchor.heading_path:
            return index
    # With fewer copies than before, those under other headings are not this passage, moved.
    return ranked[0][1] if ranked and len(copies) >= anchor.copies else None


def _renamed_heading(document: Document, anchor: Anchor) -> int | None:
    after = locate(document, Anchor(anchor.heading_path, anchor.following)) if anchor.following else None
    return after - 1 if after and document.blocks[after - 1].kind == "heading" else None


def _edited(document: Document, anchor: Anchor) -> int | None:
    scores = {
        index: likeness + (0.1 if _path(document, index) == anchor.heading_path else 0)
        for index, likeness in _likenesses(document, anchor.quote).items()
        if likeness >= ENOUGH and likeness > anchor.rival
    }
    return max(scores, key=scores.__getitem__, default=None)


def _likenesses(document: Document, quote: str) -> dict[int, float]:
    """For each block with other words than the quote: mostly, how much of the quote it holds."""
    wanted = features(quote)
    weight = 0.4 if len(wanted) < FEW_FEATURES else 0.1
    return {
        index: round((1 - weight) * share(wanted, found) + weight * share(found, wanted), 4)
        for index, (other, found) in enumerate(zip(_quotes(document), _features(document), strict=True))
        if other != quote
    }


def _path(document: Document, index: int) -> tuple[str, ...]:
    return document.sections[document.blocks[index].section].path


def _words_of(block: Block) -> str:
    return " ".join((block.text.strip() or block.source).replace("\0", "").split())


@lru_cache(maxsize=4)
def _quotes(document: Document) -> tuple[str, ...]:
    return tuple(_words_of(block)[:MAX_QUOTE] for block in document.blocks)


@lru_cache(maxsize=4)
def _features(document: Document) -> tuple[Features, ...]:
    return tuple(features(_words_of(block)) for block in document.blocks)
