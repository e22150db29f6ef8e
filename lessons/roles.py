"""Who may do what. Authors work on their own drafts; only editors approve and publish."""

from typing import TypeAlias

from django.contrib.auth.models import AnonymousUser, User
from django.utils.translation import gettext as _

from lessons.errors import Cause, PictusError

Visitor: TypeAlias = User | AnonymousUser

EDITORS = "Editors"
AUTHORS = "Authors"


def is_editor(user: Visitor) -> bool:
    return user.has_perm("lessons.publish_lesson")


def is_author(user: Visitor) -> bool:
    """Whether the user may write lessons, as editors also may."""
    return user.has_perm("lessons.add_lesson") or is_editor(user)


def require_editor(user: Visitor | None) -> None:
    """`None` is the operator at the command line, here and in every service, and may do anything."""
    if user is not None and not is_editor(user):
        raise PictusError("forbidden", _("Only an editor may do this."), Cause.FORBIDDEN)
