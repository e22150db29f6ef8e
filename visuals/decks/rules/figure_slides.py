"""A slide for each of a source's figures, with the source's own words about it."""

import re

from visuals.decks.catalogue import LAYOUTS
from visuals.decks.pdf.lines import CAPTION, FIGURE_WORD
from visuals.decks.rules.draft import Draft, leading
from visuals.decks.rules.statements import (
    BACK_MATTER,
    Statement,
    Statements,
    can_be_shown,
    is_whole,
    statements_in,
    unnumbered,
)
from visuals.decks.source import Passage, Source, SourceFigure

LAYOUT = LAYOUTS["figure_explanation"]
LONGEST_NAME = 62
# A sentence that scores less is left out: a figure with its caption alone is better than one with a stray claim.
APT = 1.2
_LEGEND = re.compile(
    r"\b(?:red|blue|green|black|gr[ae]y|dashed|dotted|solid|thick|thin|arrows?|axis|left|right|top|bottom|panel"
    r"|shown|shows|run on|example|comparison of)\b|\(\w\)",
    re.I,
)


def figure_drafts(statements: Statements, used: set[str]) -> list[Draft]:
    source = statements.source
    figures = [figure for figure in source.figures if not figure.mostly_text]
    if source.kind == "lesson":
        return [_from_lesson(figure, statements, used) for figure in figures]
    return [
        _from_slide(figure, source) if source.is_slides else _from_prose(figure, statements, used)
        for figure in figures
    ]


def slide_words(source: Source, page: int) -> tuple[str, list[Statement]]:
    """A lecture slide's title, and its points as sentences."""
    passages = [each for each in source.on(page) if each.kind in ("heading", "prose", "item", "step")]
    top = min(passages, key=lambda each: (round(each.top / 20), -each.size), default=None)
    is_title = top and top.kind != "item" and top.size >= 1 and top.top < 0.25 * source.page_sizes[page][1]
    title = top.text if top and is_title else ""
    points = [each for each in passages if each.text != title and each.size > 0.7 and can_be_shown(each.text)]
    items = [each for each in points if each.kind in ("item", "step")]
    return title, _as_sentences(items or [each for each in points if len(each.text) > 20])


def _as_sentences(points: list[Passage]) -> list[Statement]:
    """Smaller points that follow one are its list: "Common filters: Gaussian; median."."""
    groups: list[list[Passage]] = []
    for point in points:
        if groups and point.size < groups[-1][0].size - 0.02:
            groups[-1].append(point)
        else:
            groups.append([point])
    sentences = []
    for head, *parts in groups:
        text = head.text.rstrip(":;, ")
        if parts:
            joint = " " if text.endswith(("?", "…", ".")) else " — " if ":" in text else ": "
            text += joint + "; ".join(part.text.rstrip(":;,. ") for part in parts)
        text = text if len(text) <= LAYOUT.explanation else head.text.rstrip(":;, ")
        text += "" if text.endswith((".", "?", "!", "…", "。")) else "."
        sentences.append(
            Statement(text, head.text[:300] if re.search(r"\w", head.text) else "", head.page, 0, "")
        )
    return sentences


def _draft(
    figure: SourceFigure, title: str, merit: float, claim: Statement | None, rest: list[Statement]
) -> Draft:
    explanation = leading(rest, LAYOUT.explanation)
    merit += 0.5 * bool(claim or explanation) + 0.3 * bool(claim and explanation) - 3 * figure.cuts_text
    layout = "figure_explanation" if explanation else "hero_visual"
    if claim and not explanation and len(claim.text) > LAYOUTS[layout].claim:
        layout = "figure_explanation"
    place = (figure.page, figure.box.top if figure.box else figure.block)
    return Draft(layout, title, "goal_figure", place, merit, claim, explanation, figure=figure)


def _share_of_page(figure: SourceFigure, source: Source) -> float:
    width, height = source.page_sizes[figure.page]
    return figure.box.area / (width * height) if figure.box else 0


def _from_slide(figure: SourceFigure, source: Source) -> Draft:
    title, points = slide_words(source, figure.page)
    claim = points.pop(0) if points and len(points[0].text) <= LAYOUT.claim else None
    # A topic that the lecturer stays on for several slides matters more, and is explained on the first of them.
    near = [
        page for page in source.pages if abs(page - figure.page) < 8 and slide_words(source, page)[0] == title
    ]
    rivals = sum(other.page == figure.page for other in source.figures) - 1
    merit = (
        1
        + min(_share_of_page(figure, source), 0.3) * 3
        + 0.15 * min(len(near), 5)
        - 0.03 * near.index(figure.page)
    )
    merit += 0.2 * bool(figure.labels) - 0.4 * min(rivals, 2) - 2 * (figure.page == 1) - 1.5 * (not title)
    merit -= 0.4 * (not claim or claim.text.endswith(("?", "…", "...")))
    return _draft(figure, title or source.title, merit, claim, points)


def _from_prose(figure: SourceFigure, statements: Statements, used: set[str]) -> Draft:
    source, label = statements.source, CAPTION.match(figure.caption)
    caption = statements_in(
        Passage(figure.page, "caption", figure.caption[label.end() if label else 0 :]), 0, ""
    )
    index = _where_discussed(figure, label["number"] if label else "", source)
    heading = statements.headings[index] if statements.headings else ""
    name = caption.pop(0).text.rstrip(".。") if caption and len(caption[0].text) <= LONGEST_NAME else ""
    title = name or heading or (caption[0].text if caption else source.title)
    topic = f"{figure.caption} {heading} {figure.labels}"
    near = [
        each
        for each in statements.all
        if abs(each.page - figure.page) <= 1 and (each.heading == heading or each.page == figure.page)
    ]
    apt = [each for each in near if each.strength > -0.4 and statements.score(each, topic, index) >= APT]
    # A caption's own statement is surely about the figure, where the text's is only likely to be.
    own = [each for each in caption if is_whole(each.text) and not _LEGEND.search(each.text)]
    own = [each for each in own if len(each.text) <= LAYOUT.claim and not (each.opens and len(caption) == 1)]
    claim = (
        own[0] if own and own[0].strength > -0.4 else statements.best(apt, topic, LAYOUT.claim, used, index)
    )
    rest = [each for each in caption if each is not claim and len(each.text) <= LAYOUT.explanation]
    if not rest and (second := statements.best(apt, topic, LAYOUT.explanation, used, index)):
        rest = [second]
    merit = 1 + 1.2 * bool(label) + min(_share_of_page(figure, source), 0.15) * 4
    merit -= 1.5 * bool(BACK_MATTER.match(heading)) + 2 * (figure.page == 1 and not label)
    return _draft(figure, title, merit, claim, rest)


def _where_discussed(figure: SourceFigure, number: str, source: Source) -> int:
    """The passage that names the figure, or else the one that it follows on its page."""
    mention = re.compile(rf"{FIGURE_WORD}s?\.?\s*{re.escape(number)}(?!\.?\d)", re.I)
    running = [(n, each) for n, each in enumerate(source.passages) if each.kind not in ("caption", "label")]
    naming = [
        (abs(each.page - figure.page), n) for n, each in running if number and mention.search(each.text)
    ]
    if naming and min(naming)[0] <= 2:
        return min(naming)[1]
    top = figure.box.top if figure.box else 0
    before = [n for n, each in running if (each.page, each.top) < (figure.page, top)]
    return before[-1] if before else 0


def _from_lesson(figure: SourceFigure, statements: Statements, used: set[str]) -> Draft:
    source = statements.source
    heading = unnumbered(source.sections[figure.page])
    near = [each for each in statements.all if each.page == figure.page]
    topic = f"{figure.caption} {heading} {figure.alt_text}"
    # The figure already says what it was drawn from, so other sentences add more.
    fresh = [
        each for each in near if not any(each.text in quote or quote in each.text for quote in figure.quotes)
    ]
    claim = statements.best([each for each in fresh if each.strength >= 0] or near, topic, LAYOUT.claim, used)
    second = statements.best([each for each in fresh if each.strength >= 0], topic, 160, used)
    return _draft(
        figure,
        figure.caption or heading,
        3 if figure.kind == "aid" else 2.5,
        claim,
        [second] if second else [],
    )
