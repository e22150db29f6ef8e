from django.db import models
from django.utils.translation import gettext_lazy as _

from lessons.models.record import Record


class LearnerProfile(Record):
    """The audience of a course."""

    class Level(models.TextChoices):
        BEGINNER = "beginner", _("Beginner")
        INTERMEDIATE = "intermediate", _("Intermediate")
        ADVANCED = "advanced", _("Advanced")

    class Need(models.TextChoices):
        LOW_VISION = "low_vision", _("Low vision")
        SCREEN_READER = "screen_reader", _("Screen reader")
        COLOUR_BLINDNESS = "colour_blindness", _("Colour blindness")
        DYSLEXIA = "dyslexia", _("Dyslexia")
        COGNITIVE_LOAD = "cognitive_load", _("Low cognitive load")
        SECOND_LANGUAGE = "second_language", _("Learning in a second language")

    experience_level = models.CharField(_("experience level"), max_length=20, choices=Level, blank=True)
    learning_style = models.CharField(_("preferred learning style"), max_length=200, blank=True)
    accessibility_needs = models.JSONField(_("accessibility needs"), default=list, blank=True)
    representation_preferences = models.JSONField(_("representation preferences"), default=list, blank=True)

    def __str__(self) -> str:
        labels = dict(self.Need.choices)
        needs = [str(labels.get(need, need)) for need in self.accessibility_needs]
        parts = [self.get_experience_level_display(), self.learning_style, *needs]
        return ", ".join(filter(None, parts)) or str(_("Anyone"))
