"""Names and describes a course, and shares out its subject so that lessons can be written side by side."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import create_model

from lessons.agents import gateway
from lessons.agents.caller import Caller
from lessons.agents.course.prompts import PROMPTS
from lessons.agents.course.prose import Heading, Prose, bullets
from lessons.agents.replies import Reply, Unusable, asked
from lessons.models import LearnerProfile

AGENT = "course_describer"
_TOKENS, _TOKENS_A_LESSON = 400, 150


@dataclass(frozen=True)
class Commission:
    """What a teacher asks for. `learners` is the audience in words."""

    request: str
    objectives: Sequence[str]
    learners: str = ""


class Topic(Reply):
    title: Heading
    scope: Annotated[Prose, asked(minLength=10, maxLength=400, trim=True)]


class Syllabus(Reply):
    title: Heading
    description: Annotated[Prose, asked(minLength=20, maxLength=700, trim=True)]
    lessons: list[Topic]


@dataclass(frozen=True)
class Place:
    """One lesson's place in its course."""

    commission: Commission
    syllabus: Syllabus
    index: int

    @property
    def title(self) -> str:
        return self.syllabus.lessons[self.index].title

    @property
    def objective(self) -> str:
        return self.commission.objectives[self.index]

    def in_words(self) -> str:
        return PROMPTS.fill(
            "place",
            course=self.syllabus.title,
            description=self.syllabus.description,
            lessons=_numbered(f"{topic.title}: {topic.scope}" for topic in self.syllabus.lessons),
            learners=self.commission.learners,
            number=self.index + 1,
            title=self.title,
            objective=self.objective,
        )


def describe(commission: Commission, caller: Caller) -> Syllabus:
    count = len(commission.objectives)
    task = PROMPTS.fill(
        "describer_task",
        request=commission.request,
        objectives=_numbered(commission.objectives),
        learners=commission.learners,
        count=count,
    )

    def accept(syllabus: Syllabus) -> Syllabus:
        if len(syllabus.lessons) != count:
            raise Unusable(f"“lessons” must have one entry for each objective, which makes {count}.")
        return syllabus

    lessons = Annotated[list[Topic], asked(minItems=count, maxItems=count)]
    shape = create_model("Syllabus", __base__=Syllabus, lessons=lessons)
    tokens = _TOKENS + count * _TOKENS_A_LESSON
    return gateway.ask(
        gateway.Question(AGENT, PROMPTS.fill("describer"), task, shape, tokens), caller, accept
    )


def about_audience(profile: LearnerProfile | None) -> str:
    if profile is None:
        return ""
    needs = dict(LearnerProfile.Need.choices)
    likings = filter(None, [profile.learning_style, *profile.representation_preferences])
    lines = [
        *([f"Level: {profile.experience_level}"] if profile.experience_level else []),
        *(f"Need: {str(needs.get(need, need)).lower()}" for need in profile.accessibility_needs),
        *(f"Prefers: {liking}" for liking in likings),
    ]
    return f"The learners:\n{bullets(lines)}" if lines else ""


def _numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
