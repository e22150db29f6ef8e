"""Which characters of which tokens show the sentences that are to be marked."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from html import escape

from markdown_it.token import Token

from .document import Block, Document
from .runs import runs_of


class Marks:
    def __init__(self, document: Document, block: Block, tokens: list[Token], wanted: Collection[int]):
        self._slices: dict[int, list[tuple[int, int, int]]] = {}
        if not wanted:
            return
        sentence = bisect_left(document.sentences, block.index, key=lambda each: each.block)
        for run in runs_of(tokens):
            starts = [piece.start for piece in run.pieces]
            for start, end in run.spans():
                if sentence in wanted:
                    for piece in run.pieces[bisect_right(starts, start) - 1 : bisect_left(starts, end)]:
                        part = (max(start - piece.start, 0), end - piece.start, sentence)
                        self._slices.setdefault(id(piece.token), []).append(part)
                sentence += 1

    def text(self, token: Token) -> str:
        """A text token's HTML, which may hold the end of one sentence and the start of the next."""
        html, position = [], 0
        for start, end, sentence in self._slices.get(id(token), ()):
            html.append(escape(token.content[position:start]))
            words = escape(token.content[start:end])
            # The spaces between a raw table's cells can hold no element.
            html.append(words if "\n" in words and words.isspace() else _marked(words, sentence))
            position = end
        return "".join(html) + escape(token.content[position:])

    def whole(self, token: Token, html: str) -> str:
        slices = self._slices.get(id(token))
        return _marked(html, slices[0][2]) if slices else html


def _marked(html: str, sentence: int) -> str:
    return f'<mark data-sentence="{sentence}">{html}</mark>'
