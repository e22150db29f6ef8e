from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from lessons.models.record import Record
from visuals.models.aid import VisualAid
from visuals.models.deck import Deck
from visuals.models.revision import Revision


class Review(Record):
    """Who did what to which revision or deck, when, and why. Append-only."""

    class Action(models.TextChoices):
        APPROVE = "approve", _("Approved")
        REJECT = "reject", _("Rejected")
        WITHDRAW = "withdraw", _("Withdrew")
        CONFIRM = "confirm", _("Said it is still right")
        MOVE = "move", _("Moved")
        DISMISS = "dismiss", _("Dismissed")
        UNDO = "undo", _("Undid a decision")

    aid = models.ForeignKey(VisualAid, models.CASCADE, null=True, related_name="reviews")
    deck = models.ForeignKey(Deck, models.CASCADE, null=True, related_name="reviews")
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="reviews")
    action = models.CharField(max_length=10, choices=Action)
    # Empty for the operator at the command line.
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)
    override_reason = models.TextField(blank=True)
    # What an undo puts back, and the aid's count of changes just after this one.
    before = models.JSONField(default=dict)
    aid_changes = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["created_at"]
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(aid=None, deck__isnull=False) | Q(aid__isnull=False, deck=None),
                name="one_subject_a_review",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.revision_id or self.aid_id or self.deck_id}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("Reviews are append-only.")
        super().save(**options)
