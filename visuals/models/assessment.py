from django.db import models

from lessons.models import Lesson
from lessons.models.record import Record


class Assessment(Record):
    """One decision about what a lesson needs, "nothing" included."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="assessments")
    # Of the text, audience, engine and prompt version. While it holds, the decision stands.
    fingerprint = models.CharField(max_length=64)
    engine = models.CharField(max_length=10)
    model = models.CharField(max_length=200, blank=True)
    needs_visual_aids = models.BooleanField()
    reason = models.TextField()
    specs = models.JSONField(default=list)

    class Meta:
        ordering = ["-created_at"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.reason
