"""A lesson's place in its course. One query gives it, and is also the check on who may read it."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from lessons.models import Lesson
from lessons.roles import Visitor


class Stop(NamedTuple):
    id: UUID
    title: str
    edition: int
    course_title: str
    course_access: str


def stops_around(lesson_id: UUID, user: Visitor) -> tuple[Stop | None, Stop, Stop | None] | None:
    """The lesson between those before and after it, or None if this visitor may not read it."""
    # Looking up roles takes two queries, which a learner can do without.
    as_learner = None if user.is_staff else _among(Lesson.objects.open_to(user), lesson_id)
    return as_learner or _among(Lesson.objects.readable_by(user), lesson_id)


def _among(lessons: QuerySet[Lesson], lesson_id: UUID) -> tuple[Stop | None, Stop, Stop | None] | None:
    lessons = lessons.filter(course__lessons=lesson_id)
    stops = [
        Stop(*row) for row in lessons.values_list("id", "title", "edition", "course__title", "course__access")
    ]
    for before, stop, after in zip([None, *stops], stops, [*stops[1:], None], strict=False):
        if stop.id == lesson_id:
            return before, stop, after
    return None
