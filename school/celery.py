"""The Celery app. Its one task carries a job's id; the Job row holds everything else."""

import logging
import os
import threading
import time
from uuid import UUID

from celery import Celery, signals
from django.conf import settings
from django.db import DatabaseError, connection
from filelock import FileLock
from kombu import Queue

logger = logging.getLogger(__name__)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "school.settings")

app = Celery("pictus")
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # A request must not wait for a broker that is down: the sweep sends what was lost.
    task_publish_retry=False,
)
if settings.CELERY_BROKER_URL:
    app.conf.update(broker_url=settings.CELERY_BROKER_URL)
else:
    app.conf.update(
        broker_url=f"sqla+sqlite:///{settings.PICTUS_HOME / 'broker.sqlite3'}",
        broker_transport="school.broker:Transport",
    )


@app.task(name="pictus.run_job")
def run_job(job_id: str) -> None:
    from lessons import jobs
    from school.tasks import HANDLERS

    try:
        jobs.execute(UUID(job_id), HANDLERS)
    finally:
        connection.close()


def send(job_id: UUID) -> None:
    run_job.delay(str(job_id))


@signals.worker_init.connect
def start_sweeping(**signal: object) -> None:
    threading.Thread(target=_sweep_for_ever, name="sweep", daemon=True).start()


def _sweep_for_ever() -> None:
    from lessons import jobs

    while True:
        time.sleep(settings.PICTUS_JOB_LEASE / 8)
        try:
            jobs.sweep()
        except DatabaseError as error:
            logger.warning("The sweep for lost jobs could not reach the database: %s", error)
        finally:
            connection.close()


def start_worker() -> threading.Thread:
    """A worker on a daemon thread, so that Ctrl-C stops the process at once. Leases cover its jobs."""
    if not settings.CELERY_BROKER_URL:
        # The transport makes its tables on first use, and two first uses at once collide.
        with FileLock(settings.PICTUS_HOME / "broker.lock"), app.connection_for_write() as broker:
            Queue(app.conf.task_default_queue).declare(channel=broker.default_channel)
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=settings.PICTUS_WORKER_THREADS,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    thread = threading.Thread(target=worker.start, name="worker", daemon=True)
    thread.start()
    return thread
