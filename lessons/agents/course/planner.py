"""Plans one lesson: its sections, and its accommodations under Universal Design for Learning."""

from typing import Annotated

from pydantic import Field

from lessons.agents import gateway
from lessons.agents.caller import Caller
from lessons.agents.course.describer import Place
from lessons.agents.course.prompts import PROMPTS
from lessons.agents.course.prose import Heading, Items, Prose, bullets
from lessons.agents.replies import Reply, asked

AGENT = "lesson_planner"
_REPLY_TOKENS = 1500

Accommodations = Annotated[Items, asked(minItems=1, maxItems=2)]


class PlannedSection(Reply):
    heading: Heading
    points: Annotated[Prose, asked(minLength=10, maxLength=600, trim=True)]


class Plan(Reply):
    sections: Annotated[list[PlannedSection], Field(min_length=1), asked(minItems=3, maxItems=5)]
    engagement: Accommodations
    representation: Accommodations
    action_and_expression: Accommodations

    @property
    def accommodations(self) -> dict[str, list[str]]:
        return self.model_dump(exclude={"sections"})

    def accommodations_in_words(self) -> str:
        return bullets(line for lines in self.accommodations.values() for line in lines)


def plan_lesson(place: Place, caller: Caller) -> Plan:
    task = PROMPTS.fill("planner_task", place=place.in_words())
    question = gateway.Question(AGENT, PROMPTS.fill("planner"), task, Plan, _REPLY_TOKENS)
    return gateway.ask(question, caller, lambda plan: plan)
