"""Making a course, describing its audience, ordering it and publishing it."""

from collections.abc import Sequence
from typing import TypedDict, Unpack
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from lessons.errors import Cause, PictusError
from lessons.models import Course, LearnerProfile, Lesson
from lessons.roles import is_author, is_editor, require_editor
from lessons.storable import storable


class AudienceDetails(TypedDict, total=False):
    experience_level: str
    learning_style: str
    accessibility_needs: list[str]
    representation_preferences: list[str]


class CourseDetails(TypedDict, total=False):
    title: str
    description: str
    objectives: list[str]
    access: str
    token_budget: int | None


@transaction.atomic
def create_course(*, by: User | None, **details: Unpack[CourseDetails]) -> Course:
    if by is not None and not is_author(by):
        raise PictusError("forbidden", _("Only an author or an editor may make a course."), Cause.FORBIDDEN)
    return _save(Course(owner=by), by, details)


@transaction.atomic
def edit_course(*, course: Course, by: User | None, **details: Unpack[CourseDetails]) -> Course:
    course.require_editable(by)
    course.refresh_from_db(from_queryset=Course.objects.select_for_update(no_key=True))
    return _save(course, by, details)


def _save(course: Course, by: User | None, details: CourseDetails) -> Course:
    changed = {name for name, value in details.items() if getattr(course, name) != value}
    if changed & {"access", "token_budget"}:
        require_editor(by)
    if changed and course.access != Course.Access.PRIVATE and not (by is None or is_editor(by)):
        message = _("This course is open to learners, so only an editor may change what it says.")
        raise PictusError("forbidden", message, Cause.FORBIDDEN)
    for name, value in details.items():
        setattr(course, name, value)
    if course.access not in Course.Access.values:
        raise PictusError("bad_access", _("A course's access is “private”, “members” or “public”."))
    course.title = storable(" ".join(course.title.split()), _("The course's title"), most=200, required=True)
    storable(course.description, _("The description"))
    storable(" ".join(course.objectives), _("An objective"))
    course.save()
    return course


@transaction.atomic
def set_audience(*, course: Course, by: User | None, **details: Unpack[AudienceDetails]) -> None:
    """Change what is given, and keep the rest."""
    course.require_editable(by)
    profile = course.audience or LearnerProfile()
    for name, value in details.items():
        setattr(profile, name, value)
    if profile.experience_level not in ["", *LearnerProfile.Level.values]:
        message = _("The experience level must be one of: %s.") % ", ".join(LearnerProfile.Level.values)
        raise PictusError("bad_level", message)
    storable(profile.learning_style, _("The learning style"), most=200)
    storable(" ".join([*profile.accessibility_needs, *profile.representation_preferences]), _("The audience"))
    profile.save()
    course.audience = profile
    course.save(update_fields=["audience"])


@transaction.atomic
def publish(*, course: Course, by: User | None, access: Course.Access = Course.Access.PUBLIC) -> None:
    """Open the course and all its lessons. Figures still wait for review."""
    require_editor(by)
    edit_course(course=course, by=by, access=access)
    course.lessons.update(status=Lesson.Status.UNLOCKED, edition=F("edition") + 1)


@transaction.atomic
def reorder(*, course: Course, lesson_ids: Sequence[UUID], by: User | None) -> None:
    """Put the named lessons first, in this order. Any others follow as they were."""
    course.require_editable(by)
    places = {lesson_id: place for place, lesson_id in enumerate(lesson_ids)}
    lessons = sorted(
        course.lessons.only("course", "order"), key=lambda lesson: places.get(lesson.pk, len(places))
    )
    for order, lesson in enumerate(lessons, 1):
        lesson.order = order
    Lesson.objects.bulk_update(lessons, ["order"])


@transaction.atomic
def set_members(*, course: Course, names: Sequence[str], by: User | None) -> None:
    require_editor(by)
    users = User.objects.filter(username__in=[storable(name, _("A member's name")) for name in names])
    if unknown := sorted(set(names).difference(user.username for user in users)):
        raise PictusError("unknown_user", _("There is no user named “%s”.") % unknown[0])
    course.members.set(users)


@transaction.atomic
def delete_course(*, course: Course, by: User | None) -> None:
    require_editor(by)
    audience = course.audience
    course.delete()
    if audience:
        audience.delete()
