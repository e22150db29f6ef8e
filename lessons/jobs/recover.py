"""Finding jobs whose worker or message was lost. Brokers lose both when a process is killed."""

from uuid import UUID

from django.utils import timezone

from lessons.jobs.lease import lease_end
from lessons.jobs.start import send_on_commit
from lessons.models import Job
from lessons.models.job import ACTIVE


def sweep(*, backlog: bool = False) -> int:
    """Send every overdue job again, and return how many there were.

    While the broker has a `backlog`, a queued job is taken to be waiting in it.
    """
    overdue = Job.objects.filter(ACTIVE, lease_until__lt=timezone.now())
    if backlog:
        overdue = overdue.exclude(state=Job.State.QUEUED, prompt=False)
    sent = 0
    for job_id in overdue.order_by("created_at").values_list("pk", flat=True):
        # Conditional, so that of several workers sweeping at once only one sends it.
        if overdue.filter(pk=job_id).update(state=Job.State.QUEUED, claim=None, lease_until=lease_end()):
            send_on_commit(job_id)
            sent += 1
    return sent


def interrupted(*, prompt: bool) -> list[UUID]:
    """Jobs that lost their worker. They have had their wait, so they go before the broker's backlog."""
    found = Job.objects.filter(state=Job.State.QUEUED, attempts__gt=0, prompt=prompt)
    return list(found.order_by("created_at").values_list("pk", flat=True))
