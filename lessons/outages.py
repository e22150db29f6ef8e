"""What a failure of the database or the disk means, in one sentence."""

import errno

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from lessons.errors import Cause, PictusError

DISK_FULL = "disk_full"

_NO_ROOM = ("database or disk is full", "no space left", "disk quota", "disk i/o error")


def outage(error: BaseException) -> PictusError | None:
    """None for an error that is neither."""
    from_database = isinstance(error, OperationalError | InterfaceError)
    no_room = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if no_room or (from_database and any(words in str(error).lower() for words in _NO_ROOM)):
        message = _(
            "The disk is full or cannot be written, so nothing was saved; free some space and try again."
        )
        return PictusError(DISK_FULL, message, Cause.UNAVAILABLE)
    if from_database:
        message = _("The database cannot be reached just now, so nothing was saved; try again shortly.")
        return PictusError("database_unavailable", message, Cause.UNAVAILABLE)
    return None
