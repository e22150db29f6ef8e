"""Writes one lesson from its plan: the text, its key takeaways, and cards where the subject suits them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from lessons.agents import gateway
from lessons.agents.caller import Caller
from lessons.agents.course.describer import Place
from lessons.agents.course.planner import Plan
from lessons.agents.course.prompts import PROMPTS
from lessons.agents.course.prose import Heading, Items, Prose, bullets
from lessons.agents.replies import Reply, Unusable, asked
from lessons.text import Block, parse

AGENT = "lesson_writer"
_REPLY_TOKENS = 4000
_PROBE = "The next section."

Choice = Annotated[Prose, Field(max_length=1000), asked(maxLength=200)]


class Section(Reply):
    heading: Heading
    text: Prose


class WrittenCard(Reply):
    title: Heading
    explainer: Annotated[Prose, Field(max_length=4000), asked(maxLength=700)]
    stem: Annotated[Prose, Field(max_length=4000), asked(maxLength=500)]
    choices: Annotated[list[Choice], Field(max_length=8), asked(minItems=3, maxItems=4)] = []
    answer: Choice

    @field_validator("answer")
    @classmethod
    def _as_its_choice_has_it(cls, answer: str, info: ValidationInfo) -> str:
        """A full stop more or less is no reason to write the lesson again."""
        alike = [
            choice for choice in info.data.get("choices", []) if choice.rstrip(".。") == answer.rstrip(".。")
        ]
        return alike[0] if len(alike) == 1 else answer

    @property
    def problem(self) -> str:
        if len(set(self.choices)) < len(self.choices) or len(self.choices) == 1:
            return f"The card “{self.title}” needs choices that differ."
        if self.choices and self.answer not in self.choices:
            return f"In the card “{self.title}”, “answer” must be a copy of one of the choices."
        return ""


class Manuscript(Reply):
    opening: Annotated[Prose, asked(maxLength=900, trim=True)]
    sections: Annotated[list[Section], Field(min_length=1), asked(minItems=2, maxItems=6)]
    key_takeaways: Annotated[Items, asked(minItems=3, maxItems=5)]
    cards: Annotated[list[WrittenCard], asked(maxItems=3)] = []


@dataclass(frozen=True)
class Diagram:
    """Mermaid that the model wrote unasked. It is taken out of the text, since no editor has approved it."""

    source: str
    after_block: int


@dataclass(frozen=True)
class Written:
    body: str
    key_takeaways: list[str]
    cards: Sequence[WrittenCard]
    diagrams: Sequence[Diagram]


def write_lesson(place: Place, plan: Plan, caller: Caller) -> Written:
    task = PROMPTS.fill(
        "writer_task",
        place=place.in_words(),
        sections=bullets(f"{section.heading}: {section.points}" for section in plan.sections),
        accommodations=plan.accommodations_in_words(),
    )
    question = gateway.Question(AGENT, PROMPTS.fill("writer"), task, Manuscript, _REPLY_TOKENS)
    return gateway.ask(question, caller, _written)


def _written(manuscript: Manuscript) -> Written:
    parts = list(_parts(manuscript.opening, ""))
    for section in manuscript.sections:
        parts += [f"## {section.heading}", *_parts(section.text, section.heading)]
    blocks = parse("\n\n".join(parts)).blocks
    body, diagrams = "", []
    for block in blocks:
        if block.kind == "mermaid":
            diagrams.append(Diagram(block.text, max(0, len(parse(body).blocks) - 1)))
        else:
            body += f"{block.source.rstrip()}\n\n"
    cards = list({card.stem: card for card in manuscript.cards if not card.problem}.values())
    written = Written(body.rstrip() + "\n", manuscript.key_takeaways, cards, diagrams)
    if problems := [card.problem for card in manuscript.cards if card.problem]:
        raise gateway.Flawed(written, *problems)
    return written


def _parts(text: str, heading: str) -> Iterator[str]:
    """A section's blocks, without a copy of its heading, and with any other heading below its own."""
    *blocks, last = parse(f"{text}\n\n{_PROBE}").blocks
    if last.text.strip() != _PROBE or last.kind != "paragraph":
        raise Unusable(f"The text of “{heading or 'opening'}” leaves a code fence or other block open.")
    for block in blocks:
        if block.kind != "heading":
            yield block.source.rstrip()
        elif heading and not _repeats(block, heading):
            yield f"### {block.text}"


def _repeats(block: Block, heading: str) -> bool:
    return block.text.casefold() == parse(f"# {heading}").blocks[0].text.casefold()
