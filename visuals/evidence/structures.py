"""A table or a list says more than its sentences do: its heads, its order, and that it is complete."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256

from lessons.text import Document, Sentence
from visuals.evidence.words import unspaced


def structures_in(document: Document) -> dict[int, str]:
    """A digest of the rows and items of each block that has any, by block."""
    digests = {}
    for block, parts in _parts(document.sentences).items():
        depths = [node.level for node in document.blocks[block].node.walk() if node.type == "list_item"]
        text = "".join(unspaced(part.text) for part in parts)
        digests[block] = sha256(f"{depths}{text}".encode()).hexdigest()[:16]
    return digests


def drawn_on(sentences: Iterable[Sentence]) -> set[int]:
    """The blocks on whose structure these sentences rest. One item of a list stands by itself."""
    return {
        block
        for block, parts in _parts(sentences).items()
        if any(part.kind == "row" or part.line != parts[0].line for part in parts)
    }


def _parts(sentences: Iterable[Sentence]) -> dict[int, list[Sentence]]:
    parts = defaultdict(list)
    for sentence in sentences:
        if sentence.kind in ("row", "item"):
            parts[sentence.block].append(sentence)
    return parts
