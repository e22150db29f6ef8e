"""After a lesson's text changes: its aids follow their passages, and what the edit outdates is flagged."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lessons.models import Lesson
from visuals.models import Revision, VisualAid
from visuals.review.state import check_freshness, save_in_step


@dataclass
class Outdated:
    """`hidden` aids were live and no longer show; `stale` ones are newly flagged, but not hidden."""

    hidden: list[VisualAid] = field(default_factory=list)
    stale: list[VisualAid] = field(default_factory=list)


def follow_text(lesson: Lesson, placeholders: Mapping[str, int]) -> Outdated:
    """`placeholders` gives the block after which each one was typed. The caller holds the lesson's lock."""
    document, outdated = lesson.document, Outdated()
    showing = Revision.objects.showing().filter(aid__lesson=lesson).values_list("aid", flat=True)
    shown_before = set(showing.all())
    for aid in lesson.aids.all():
        was_stale, block = aid.stale, aid.block_in(document)
        typed = placeholders.get(str(aid.pk))
        if typed is not None and max(typed, 0) != block:
            block = max(typed, 0)
            aid.changes += 1
        aid.place(document, block)
        check_freshness(aid, document)
        save_in_step(aid)
        if aid.pk in shown_before and not showing.filter(aid=aid).exists():
            outdated.hidden.append(aid)
        elif aid.stale and not was_stale:
            outdated.stale.append(aid)
    return outdated
