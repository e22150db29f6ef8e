"""On whose behalf a model is called: for the log, the budget, and resuming a job."""

from dataclasses import dataclass
from uuid import UUID

from lessons.jobs import Run


@dataclass(frozen=True)
class Caller:
    course_id: UUID | None = None
    lesson_id: UUID | None = None
    aid_id: UUID | None = None
    run: Run | None = None
