from django.db import models


class ModelCall(models.Model):
    """A call that is waiting for the model, or has one of its numbered places. It lasts no longer."""

    # An editor is waiting for it, so it goes first.
    prompt = models.BooleanField()
    place = models.PositiveIntegerField(null=True, unique=True)
    # A killed process's calls lapse at this time.
    lease_until = models.DateTimeField()

    class Meta:
        ordering = ["-prompt", "pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Call {self.pk}"
