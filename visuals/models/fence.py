from django.db import models
from django.utils.translation import gettext as _

from lessons.models import Lesson


class Fence(models.Model):
    """A Mermaid fence in the author's own text, drawn when the text was saved."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="fences")
    digest = models.CharField(max_length=64)
    alt_text = models.TextField()
    description_html = models.TextField(blank=True)
    # The fields of a Drawing, by look. Empty when it cannot be drawn.
    drawings = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["lesson", "digest"], name="one_drawing_a_fence")]

    def __str__(self) -> str:
        return self.alt_text

    @property
    def notice(self) -> str:
        return _("A diagram in the text could not be drawn: %s") % self.error
