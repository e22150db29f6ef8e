"""Running a job: claim it, keep the lease, save each step, and end it exactly once."""

import logging
import threading
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, TypeAlias, TypeVar, cast

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from lessons.errors import Cause, PictusError
from lessons.jobs.lease import lease_end, renewing
from lessons.jobs.start import job_stopped, send_on_commit
from lessons.logs import running_job
from lessons.models import Job
from lessons.outages import DISK_FULL, outage

logger = logging.getLogger(__name__)

T = TypeVar("T")
Listener: TypeAlias = Callable[[str, float], None]
Handler: TypeAlias = Callable[["Run"], None]

# A job that has outlived this many workers is probably what kills them.
MOST_ATTEMPTS = 10


class JobLost(BaseException):
    """The job was cancelled, or another worker has it. Not an `Exception`, so no step can swallow it."""


class Run:
    """One worker's hold on a job. Its methods may be called from several threads."""

    def __init__(self, job: Job, listener: Listener | None = None) -> None:
        self.job = job
        self._listener = listener
        self._deadline = time.monotonic() + settings.PICTUS_JOB_TIMEOUT
        self._saving = threading.Lock()

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, claim=self.job.claim, state=Job.State.RUNNING)

    def _write(self, **fields: object) -> None:
        if not self._held().update(**fields):
            raise JobLost

    def check(self) -> None:
        """Stop here if the job is no longer wanted. Celery's thread pool enforces no time limit."""
        if not self._held().exists():
            raise JobLost
        if time.monotonic() > self._deadline:
            message = _("The job took longer than PICTUS_JOB_TIMEOUT allows, so it was stopped.")
            raise PictusError("job_timeout", message, Cause.SYSTEM)

    def report(self, step: str, progress: float) -> None:
        self._write(step=step[:200], progress=progress)
        if self._listener:
            self._listener(step, progress)

    def step(self, name: str, work: Callable[[], T]) -> T:
        """Do `work` once for this job, however often the job is resumed. It must return JSON."""
        if name in self.job.finished_steps:
            return cast(T, self.job.finished_steps[name])
        self.check()
        value = work()
        with self._saving:
            self.job.finished_steps[name] = value
            self._write(finished_steps=self.job.finished_steps)
        return value

    def succeed(self, result: Mapping[str, Any]) -> None:
        """Call this inside the transaction that stores the work, so both happen once or not at all."""
        self._write(
            state=Job.State.SUCCEEDED,
            result=result,
            step="",
            progress=1,
            finished_steps={},
            finished_at=timezone.now(),
        )

    def fail(self, error: PictusError) -> None:
        stored = {**error.as_json(), "cause": error.cause.value}
        with transaction.atomic():
            if self._held().update(state=Job.State.FAILED, error=stored, finished_at=timezone.now()):
                self.job.refresh_from_db()
                job_stopped.send(Job, job=self.job)

    def leased(self) -> AbstractContextManager[None]:
        return renewing(self._held())


def _claim(job_id: uuid.UUID) -> Job | None:
    now, claim = timezone.now(), uuid.uuid4()
    free = Q(state=Job.State.QUEUED) | Q(state=Job.State.RUNNING, lease_until__lt=now)
    try:
        with transaction.atomic():
            Job.objects.filter(free, pk=job_id).update(
                state=Job.State.RUNNING,
                claim=claim,
                lease_until=lease_end(),
                attempts=F("attempts") + 1,
                started_at=Coalesce("started_at", Value(now)),
            )
    except IntegrityError:
        return None  # Another job has the subject, and sends this one when it ends.
    return Job.objects.filter(pk=job_id, claim=claim).first()


def execute(job_id: uuid.UUID, handlers: Mapping[str, Handler], listener: Listener | None = None) -> None:
    """Run the job if it is free. A second delivery does nothing."""
    job = _claim(job_id)
    if job is None:
        return
    logged = running_job.set(job.pk)
    try:
        logger.info("Started: %s, attempt %d.", job.kind, job.attempts)
        _attempt(Run(job, listener), handlers[job.kind])
    finally:
        running_job.reset(logged)
    if following := Job.objects.filter(subject=job.subject, state=Job.State.QUEUED).last():
        send_on_commit(following.pk)


def _attempt(run: Run, handler: Handler) -> None:
    try:
        if run.job.attempts > MOST_ATTEMPTS:
            message = _("The job was given up, because its worker stopped every time it ran.")
            raise PictusError("job_abandoned", message, Cause.SYSTEM)
        with run.leased():
            handler(run)
        logger.info("Succeeded.")
    except JobLost:
        logger.info("It was cancelled, or another worker has it.")
    except PictusError as error:
        logger.info("Failed: %s", error)
        run.fail(error)
    except Exception as error:
        known = outage(error)
        if known and known.code != DISK_FULL:
            raise  # The job resumes when its lease ends.
        logger.error("Failed: %s", error, exc_info=known is None)
        message = _("The job failed unexpectedly (%s); the server's log has the details.")
        run.fail(known or PictusError("internal_error", message % type(error).__name__, Cause.SYSTEM))


def wait(job: Job, seconds: float) -> Job:
    """The job once it has ended, or as it is when the time is up."""
    deadline = time.monotonic() + seconds
    job.refresh_from_db()
    while job.active and time.monotonic() < deadline:
        time.sleep(0.05)
        job.refresh_from_db()
    return job
