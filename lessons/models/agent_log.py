from django.db import models
from django.utils.translation import gettext_lazy as _

from lessons.models.course import Course
from lessons.models.job import Job
from lessons.models.lesson import Lesson
from lessons.models.record import Record


class AgentLog(Record):
    """One call to a model. Failures and retries have rows of their own."""

    class Status(models.TextChoices):
        SUCCEEDED = "succeeded", _("Succeeded")
        INVALID = "invalid", _("Unusable reply")
        FAILED = "failed", _("Failed")

    agent = models.CharField(_("agent"), max_length=60)
    model = models.CharField(_("model"), max_length=200)
    prompt = models.TextField(_("prompt"), blank=True)
    output = models.TextField(_("output"), blank=True)
    status = models.CharField(_("status"), max_length=10, choices=Status)
    error = models.TextField(_("error"), blank=True)
    duration_ms = models.PositiveIntegerField(_("duration (ms)"), default=0)
    # As the server counted them; empty where it did not say.
    input_tokens = models.PositiveIntegerField(_("tokens in"), null=True)
    output_tokens = models.PositiveIntegerField(_("tokens out"), null=True)
    course = models.ForeignKey(Course, models.SET_NULL, null=True, related_name="agent_logs")
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="agent_logs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="agent_logs")
    # Not a foreign key: aids belong to the layer above, and are stored only once their run succeeds.
    aid_id = models.UUIDField(null=True, db_index=True)

    class Meta:
        ordering = ["-created_at"]
        default_permissions = ("view",)
        indexes = [models.Index(fields=["-created_at"])]

    def __str__(self) -> str:
        return f"{self.agent}: {self.get_status_display()}"
