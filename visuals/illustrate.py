"""Lesson -> specs -> figures -> pending revisions."""

import hashlib
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, replace
from uuid import UUID, uuid5

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils.translation import gettext as _

from lessons import jobs
from lessons.errors import Cause, PictusError
from lessons.jobs.run import Listener
from lessons.models import Job, Lesson
from lessons.text import Document, anchor_at, locate
from visuals.agents import configured_engine
from visuals.agents.engine import MOST_SPECS, Brief, Decision, Engine, Order, Proposal
from visuals.agents.rules_engine import RulesEngine
from visuals.briefing import TURNED_DOWN, brief_for
from visuals.models import Assessment, Revision
from visuals.review.merge import Merged, Outcome, merge, pair
from visuals.review.revise import Origin

ILLUSTRATE = "illustrate"


def request_illustration(
    *, lesson: Lesson, by: User | None, again: bool = False, rules_only: bool = False, inline: bool = False
) -> Job:
    """Without `again`, a lesson that has not changed keeps its decision and costs no model call."""
    lesson.require_editable(by)
    arguments = {"again": again, "rules_only": rules_only}
    return jobs.start(
        kind=ILLUSTRATE, subject=lesson.pk, lesson=lesson, arguments=arguments, by=by, inline=inline
    )


def illustrate(run: jobs.Run) -> None:
    """The job's handler."""
    engine = RulesEngine() if run.job.arguments["rules_only"] else configured_engine()
    lesson = Lesson.objects.find(run.job.subject)
    illustrate_lesson(
        lesson, engine, run, again=run.job.arguments["again"], report=run.report, finish=run.succeed
    )


def illustrate_lesson(
    lesson: Lesson,
    engine: Engine,
    run: jobs.Run,
    *,
    again: bool,
    report: Listener,
    finish: Callable[[dict[str, object]], None],
) -> None:
    """Nothing is stored until all of it has worked. `finish` is called in the transaction that stores it."""
    brief = brief_for(lesson, run)
    fingerprint = _fingerprint(brief, engine)
    latest = lesson.assessments.first()
    if latest is not None and latest.fingerprint == fingerprint and not again:
        finish(_result(latest, Merged()))
        return

    report(_("Reading the lesson"), 0.05)
    decision = engine.sniff(brief)
    outcomes = _create_all(engine, brief, _wanted(lesson, decision, run.job), report)

    with transaction.atomic():
        current = Lesson.objects.lock(lesson.pk)
        if current.body != lesson.body:
            outcomes = _relocated(outcomes, lesson.document, current.document)
        origin = Origin(Revision.Maker(engine.name), run.job.requested_by, engine.model, job=run.job)
        merged = merge(current, outcomes, origin, renew=again)
        assessment = current.assessments.create(
            fingerprint=fingerprint,
            engine=engine.name,
            model=engine.model,
            needs_visual_aids=bool(decision.orders),
            reason=decision.reason,
            specs=[order.spec.model_dump(mode="json") for order in decision.orders],
        )
        finish(_result(assessment, merged))


def _fingerprint(brief: Brief, engine: Engine) -> str:
    lesson = [
        brief.title,
        brief.language,
        brief.document.body,
        brief.accommodations,
        sorted(brief.missing_pictures),
    ]
    content = json.dumps([lesson, asdict(brief.audience), engine.name, engine.version], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()


def _wanted(lesson: Lesson, decision: Decision, job: Job) -> list[tuple[Order, UUID, UUID]]:
    """Each order that no editor has turned down, with an id for a new aid and the id to log calls under."""
    wanted = []
    for index, (order, aid) in enumerate(zip(decision.orders, pair(lesson, decision.orders), strict=True)):
        if aid is None or aid.status not in TURNED_DOWN:
            # The same on a resumed job, so that the calls logged earlier belong to the stored aid.
            new_id = uuid5(job.pk, f"{lesson.pk}/{index}")
            wanted.append((order, new_id, aid.pk if aid else new_id))
    return wanted


def _create_all(
    engine: Engine, brief: Brief, wanted: Sequence[tuple[Order, UUID, UUID]], listener: Listener
) -> list[Outcome]:
    def create(order: Order, aid_id: UUID) -> Proposal | PictusError:
        try:
            return engine.create(replace(brief, caller=replace(brief.caller, aid_id=aid_id)), order)
        except PictusError as error:
            if error.cause in (Cause.MODEL, Cause.SYSTEM):
                raise
            return error
        finally:
            connection.close()

    def report(done: int) -> None:
        step = _("Drawing figures: %(done)d of %(all)d") % {"done": done, "all": len(wanted)}
        listener(step, 0.3 + 0.65 * done / len(wanted))

    if not wanted:
        return []
    report(0)
    pool = ThreadPoolExecutor(MOST_SPECS)
    futures = [pool.submit(create, order, logged_id) for order, _new_id, logged_id in wanted]
    # Not a `with` block, which would hold up Ctrl-C until every model call had ended.
    pool.shutdown(wait=False)
    for done, _future in enumerate(as_completed(futures), 1):
        report(done)
    return [
        Outcome(order, new_id, future.result())
        for (order, new_id, _id), future in zip(wanted, futures, strict=True)
    ]


def _relocated(outcomes: Sequence[Outcome], then: Document, now: Document) -> list[Outcome]:
    """The outcomes whose passages survived an edit that was made during the run."""
    kept = []
    for outcome in outcomes:
        block = locate(now, anchor_at(then, outcome.order.block))
        if block is not None:
            kept.append(replace(outcome, order=replace(outcome.order, block=block)))
    return kept


def _result(assessment: Assessment, merged: Merged) -> dict[str, object]:
    return {
        "engine": assessment.engine,
        "needsVisualAids": "yes" if assessment.needs_visual_aids else "no",
        "reason": assessment.reason,
        "visualAidIds": [str(aid_id) for aid_id in merged.pending],
        "failedAidIds": [str(aid_id) for aid_id in merged.failed],
    }
