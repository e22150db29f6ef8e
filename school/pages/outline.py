"""A lesson's place in its course. One query gives it, and is also the check on who may read it."""

from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.db import connection
from django.db.models import QuerySet

from lessons.models import Lesson
from lessons.roles import Visitor

_Sql = tuple[str, tuple[Any, ...]]


class Stop(NamedTuple):
    id: UUID
    title: str
    edition: int
    course_title: str
    course_access: str


class Outline(NamedTuple):
    before: Stop | None
    here: Stop
    after: Stop | None
    # Changes with the set of lessons that the visitor may read, which the text may link to.
    reach: int


def outline_around(lesson_id: UUID, user: Visitor) -> Outline | None:
    """The lesson between those before and after it, or None if this visitor may not read it."""
    # Looking up roles takes two queries, which a learner can do without.
    if not user.is_staff:
        learner = user.pk if user.is_active else None
        if found := _among(_query_for_learner(lesson_id, learner), lesson_id):
            return found
    return _among(_query(Lesson.objects.readable_by(user), lesson_id), lesson_id)


@lru_cache(maxsize=2048)
def _query_for_learner(lesson_id: UUID, user_id: int | None) -> _Sql:
    """Writing the SQL costs several times as much as running it. Only the SQL is kept, never its answer."""
    user = AnonymousUser() if user_id is None else User(pk=user_id)
    return _query(Lesson.objects.open_to(user), lesson_id)


def _query(lessons: QuerySet[Lesson], lesson_id: UUID) -> _Sql:
    columns = "id", "title", "edition", "course__title", "course__access"
    return lessons.filter(course__lessons=lesson_id).values_list(*columns).query.sql_with_params()


def _among(query: _Sql, lesson_id: UUID) -> Outline | None:
    with connection.cursor() as cursor:
        cursor.execute(*query)
        stops = [Stop(UUID(str(pk)), *rest) for pk, *rest in cursor.fetchall()]
    for before, stop, after in zip([None, *stops], stops, [*stops[1:], None], strict=False):
        if stop.id == lesson_id:
            return Outline(before, stop, after, sum(each.id.int for each in stops))
    return None
