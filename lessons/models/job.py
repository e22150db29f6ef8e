from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from lessons.errors import Cause, PictusError
from lessons.models.course import Course
from lessons.models.lesson import Lesson
from lessons.models.record import Record
from lessons.roles import Visitor, is_editor

ACTIVE = Q(state__in=["queued", "running"])


class JobQuerySet(models.QuerySet["Job"]):
    def managed_by(self, user: Visitor) -> Self:
        if is_editor(user):
            return self.all()
        on_own_course = Q(subject__in=Course.objects.editable_by(user).values("pk"))
        return self.filter(Q(lesson__in=Lesson.objects.managed_by(user)) | on_own_course)


class Job(Record):
    """The truth about a piece of slow work. The broker carries only its id."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        SUCCEEDED = "succeeded", _("Succeeded")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    kind = models.CharField(_("kind"), max_length=40)
    # The id of what it works on. Jobs with the same subject take turns.
    subject = models.UUIDField()
    arguments = models.JSONField(default=dict)
    # One figure that an editor is waiting for, which goes before whole lessons and courses.
    prompt = models.BooleanField(default=False)
    # Identical requests have the same key.
    key = models.CharField(max_length=64)
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="jobs")
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="jobs")
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    state = models.CharField(_("state"), max_length=10, choices=State, default=State.QUEUED, db_index=True)
    step = models.CharField(_("step"), max_length=200, blank=True)
    progress = models.FloatField(_("progress"), default=0)
    attempts = models.PositiveIntegerField(_("attempts"), default=0)
    # Changes with each claim, so a worker that has lost its lease can no longer write.
    claim = models.UUIDField(null=True)
    # While running, the end of the lease; while queued, when its message counts as lost.
    lease_until = models.DateTimeField()
    finished_steps = models.JSONField(default=dict)
    result = models.JSONField(null=True)
    error = models.JSONField(null=True)
    started_at = models.DateTimeField(_("started"), null=True)
    finished_at = models.DateTimeField(_("finished"), null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(fields=["key"], condition=ACTIVE, name="one_active_job_a_request"),
            models.UniqueConstraint(
                fields=["subject"], condition=Q(state="running"), name="one_running_job_a_subject"
            ),
        ]
        indexes = [models.Index(fields=["subject"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def active(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def failure(self) -> PictusError | None:
        if self.state == self.State.CANCELLED:
            return PictusError("cancelled", str(_("The job was cancelled.")), Cause.CONFLICT)
        if self.error is None:
            return None
        return PictusError(self.error["code"], self.error["message"], Cause(self.error["cause"]))
