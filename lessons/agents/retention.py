"""How long the agent log keeps what was said. Its counts and errors are kept for good."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from lessons.models import AgentLog


def forget_old_prompts() -> int:
    if not settings.PICTUS_PROMPT_DAYS:
        return 0
    old = AgentLog.objects.filter(created_at__lt=timezone.now() - timedelta(days=settings.PICTUS_PROMPT_DAYS))
    return old.exclude(prompt="", output="").update(prompt="", output="")
