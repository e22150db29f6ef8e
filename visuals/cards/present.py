"""Cards as a learner gets them before an attempt: with their figures, and without their answers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from lessons.models import Card
from lessons.text import block_html, parse
from visuals.models import Revision
from visuals.present import Style, aid_html


@dataclass(frozen=True)
class CardHtml:
    card: Card
    explainer: SafeString
    stem: SafeString
    # Each as it is sent back in an attempt, and as it is shown.
    choices: list[tuple[str, SafeString]]


def cards_html(
    cards: Iterable[Card],
    revisions: Iterable[Revision],
    style: Style,
    *,
    numbers: Iterator[int] | None = None,
) -> list[CardHtml]:
    """`numbers` go on from the figures of the lesson's text."""
    figures: dict[tuple[object, str], list[Revision]] = {}
    for revision in revisions:
        if not revision.aid.after_attempt:
            figures.setdefault((revision.aid.card_id, revision.aid.context), []).append(revision)

    def part_html(card: Card, part: str) -> SafeString:
        document = card.document(part)
        text = [block_html(document, block) for block in document.blocks]
        drawn = [
            aid_html(r, style, number=numbers and next(numbers)) for r in figures.get((card.pk, part), [])
        ]
        return mark_safe("\n".join([*text, *drawn]))

    return [
        CardHtml(
            card,
            part_html(card, Card.Part.EXPLAINER),
            part_html(card, Card.Part.CFU),
            [(choice, phrase_html(choice)) for choice in card.choices],
        )
        for card in cards
    ]


def phrase_html(text: str) -> SafeString:
    """A choice or an answer, which may hold maths but is never a list or a heading."""
    # The joiner keeps “1. B” or “> 3” from opening a block.
    document = parse("\u2060" + " ".join(text.split()))
    html = "".join(block_html(document, block) for block in document.blocks).replace("\u2060", "", 1)
    return mark_safe(re.sub(r"^\s*<p[^>]*>|</p>\s*$", "", html))
