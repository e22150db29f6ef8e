"""Puts the job's id on every line that is logged while it runs."""

import logging
from contextvars import ContextVar
from uuid import UUID

running_job: ContextVar[UUID | None] = ContextVar("running_job", default=None)


class JobFilter(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        job_id = running_job.get()
        record.job = f" [job {job_id}]" if job_id else ""
        return True
