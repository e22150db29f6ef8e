"""Whether a figure still rests on the lesson after an edit."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import accumulate

from lessons.text import Document
from visuals.evidence.evidence import Evidence
from visuals.evidence.numbers import values_in
from visuals.evidence.search import Search
from visuals.evidence.sources import OWN_WORDS, Sources, figures_in, sources_of
from visuals.evidence.structures import structures_in
from visuals.evidence.support import support_for
from visuals.evidence.words import unspaced, words_in
from visuals.figures import Element, Figure, elements

# How much of a sentence must be left for another to count as its rewording.
REWORDED = 0.4


class Freshness(StrEnum):
    FRESH = "fresh"
    STALE = "stale"
    BROKEN = "broken"


def freshness(figure: Figure, evidence: Sequence[Evidence], document: Document) -> Freshness:
    """Stale if a quote, table or list has changed; broken if a number or date that it shows went with it."""
    text = _Text(document)
    lost = {entry.key: [quote for quote in entry.quotes if not text.has(quote)] for entry in evidence}
    if not any(lost.values()):
        structures = {digest for entry in evidence for digest in entry.structures}
        intact = not structures or structures <= set(structures_in(document).values())
        return Freshness.FRESH if intact else Freshness.STALE
    sources = sources_of(document)
    if any(_has_lost_a_number(element, lost.get(element.key, []), sources) for element in elements(figure)):
        return Freshness.BROKEN
    return Freshness.STALE


class _Text:
    """The lesson without white space, so that a quote is found however its lines are now broken."""

    def __init__(self, document: Document) -> None:
        sentences = [unspaced(sentence.text) for sentence in document.sentences]
        self.characters = "".join(sentences)
        self.boundaries = {0, *accumulate(map(len, sentences))}

    def has(self, quote: str) -> bool:
        """Whole sentences only: "It is false that…" in front of a quote is an edit."""
        quote = unspaced(quote)
        start = self.characters.find(quote)
        while start >= 0 and not {start, start + len(quote)} <= self.boundaries:
            start = self.characters.find(quote, start + 1)
        return start >= 0


def _has_lost_a_number(element: Element, lost: list[str], sources: Sources) -> bool:
    if not lost:
        return False
    gone = frozenset().union(*(values_in(quote) - values_in(_rewording(quote, sources)) for quote in lost))
    verdicts = support_for(element, Search(sources)).numbers
    return any(v.sentence is None and (v.number.readings | v.number.implies) & gone for v in verdicts)


def _rewording(quote: str, sources: Sources) -> str:
    """The sentence that the quote has become, if any."""
    words = sources.weigh(words_in(quote) + figures_in(quote))
    fits = {index: sources.fit(words, index, OWN_WORDS) for index in sorted(sources.holding(words, None))}
    best = max(fits, key=fits.__getitem__, default=None)
    return sources.sentences[best].text if best is not None and fits[best] >= REWORDED else ""
