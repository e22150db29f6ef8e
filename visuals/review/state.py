"""What all changes of an aid share: the lock, and keeping the aid in step with its revisions and the text."""

from uuid import UUID

from django.utils.translation import gettext as _

from lessons.errors import Cause, PictusError
from lessons.models import Job, Lesson
from lessons.text import Document
from visuals.evidence import Evidence, freshness
from visuals.figures import parse_figure
from visuals.models import Revision, VisualAid

OPEN = (Revision.Status.PENDING, Revision.Status.APPROVED)


def find_aid(aid_id: UUID) -> VisualAid:
    aid = VisualAid.objects.select_related("lesson").filter(pk=aid_id).first()
    if aid is None:
        raise PictusError("not_found", _("This figure has been deleted, with its lesson."), Cause.MISSING)
    return aid


def lock_aid(aid_id: UUID) -> VisualAid:
    """The aid and its lesson as they are now, held until the transaction ends."""
    Lesson.objects.lock(find_aid(aid_id).lesson_id)
    return find_aid(aid_id)


def settle(aid: VisualAid) -> None:
    """Save the aid after any change to it or its revisions."""
    aid.changes += 1
    save_in_step(aid)


def save_in_step(aid: VisualAid) -> None:
    revisions = list(aid.revisions.only("aid", "status", "freshness"))
    by_status = {revision.status: revision for revision in revisions}
    standing = [by_status[status] for status in OPEN if status in by_status]
    if shown := next(iter(standing or revisions[-1:]), None):
        aid.shown_id, aid.status = shown.pk, shown.status
    aid.stale = any(not aid.placed or revision.freshness != Revision.Freshness.FRESH for revision in standing)
    aid.unproposed &= Revision.Status.APPROVED in by_status
    aid.save()
    aid.lesson.new_edition()


def check_freshness(aid: VisualAid, document: Document) -> None:
    for revision in aid.revisions.open().only("aid", "figure", "evidence", "confirmed_evidence", "freshness"):
        evidence = [Evidence.from_json(stored) for stored in revision.current_evidence]
        now = freshness(parse_figure(revision.figure), evidence, document).value
        if now != revision.freshness:
            aid.revisions.filter(pk=revision.pk).update(freshness=now)


def note_failure(aid: VisualAid, error: PictusError) -> None:
    """Say why a try gave no revision. An aid that has revisions keeps them as they are."""
    aid.error = error.as_json()
    if aid.shown_id is None:
        aid.status = VisualAid.Status.FAILED
    aid.save()


def note_stopped_job(job: Job, **signal: object) -> None:
    if job.failure is None:
        return
    aids = VisualAid.objects.filter(pk=job.subject)
    aids.update(error=job.failure.as_json())
    aids.filter(status=VisualAid.Status.DRAWING).update(status=VisualAid.Status.FAILED)
