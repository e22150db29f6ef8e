"""Whether a file that is imported is a later state of a lesson that the course has."""

from hashlib import sha256

from lessons.activities import portable_activity
from lessons.importers.lesson import Extras, ImportedLesson, Origin
from lessons.models import Course, Lesson
from lessons.text import extract_placeholders
from lessons.text.likeness import features, share

# Two texts with less in common than this are two lessons.
_KINDRED = 0.3


def origin_of(lesson: Lesson) -> Origin:
    """What an export records, so that it can update its lesson and overwrite no later edit."""
    cards = tuple(card.text for card in lesson.cards.all())
    details = (lesson.language, lesson.credit, lesson.licence, tuple(lesson.key_takeaways))
    return Origin(lesson.pk, _digest(lesson.title, lesson.body, cards, details, portable_activity(lesson)))


def exported_from(course: Course, new: ImportedLesson) -> Lesson | None:
    origin = new.extras and new.extras.origin
    return course.lessons.select_for_update(no_key=True).filter(pk=origin.lesson).first() if origin else None


def has_moved_on(lesson: Lesson, new: ImportedLesson) -> bool:
    """The lesson is neither as it was exported, nor as this file would leave it."""
    extras = new.extras or Extras()
    details = (new.language, new.credit, new.licence, new.takeaways)
    offered = _digest(new.title, extract_placeholders(new.body)[0], new.cards, details, extras.activity)
    return origin_of(lesson).digest not in (extras.origin and extras.origin.digest, offered)


def is_another_lesson(lesson: Lesson, new: ImportedLesson) -> bool:
    """Many files are called notes.md. One with another title and other words is no new draft."""
    if lesson.title == new.title[:200]:
        return False
    ours = features(" ".join([lesson.body, *(f"{c.explainer} {c.stem}" for c in lesson.cards.all())]))
    theirs = features(" ".join([new.body, *(f"{c.explainer} {c.stem}" for c in new.cards)]))
    return max(share(ours, theirs), share(theirs, ours)) < _KINDRED


def _digest(title: str, body: str, *rest: object) -> str:
    return sha256(repr((title, body.strip(), rest)).encode()).hexdigest()[:16]
