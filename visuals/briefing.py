"""A stored lesson, as the plain value that the engines read."""

from collections.abc import Iterator

from lessons.agents.caller import Caller
from lessons.jobs import Run
from lessons.models import Attachment, Lesson
from visuals.agents.engine import Brief, Rejection
from visuals.audience import Audience
from visuals.models import Review, VisualAid

TURNED_DOWN = (VisualAid.Status.REJECTED, VisualAid.Status.WITHDRAWN)


def brief_for(lesson: Lesson, run: Run | None = None) -> Brief:
    named = {picture.src for block in lesson.document.blocks for picture in block.pictures}
    kept = lesson.attachments.filter(role=Attachment.Role.PICTURE).values_list("name", flat=True)
    return Brief(
        title=lesson.title,
        language=lesson.language,
        document=lesson.document,
        audience=Audience.of(lesson.course.audience),
        accommodations=lesson.accommodations,
        rejected=tuple(_rejections(lesson)),
        missing_pictures=frozenset(named.difference(kept)),
        caller=Caller(course_id=lesson.course_id, lesson_id=lesson.pk, run=run),
    )


def _rejections(lesson: Lesson) -> Iterator[Rejection]:
    for aid in lesson.aids.filter(status__in=TURNED_DOWN, placed=True):
        block = aid.block_in(lesson.document)
        if block is None:
            continue
        review = aid.reviews.filter(action__in=[Review.Action.REJECT, Review.Action.WITHDRAW]).last()
        for graphic_type, title in dict(aid.revisions.values_list("graphic_type", "title")).items():
            yield Rejection(title, graphic_type, block, review.note if review else "")
