"""Leases: a row is held only while its holder keeps saying so, since a killed process says nothing."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

logger = logging.getLogger(__name__)


def lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.PICTUS_JOB_LEASE)


@contextmanager
def renewing(held: QuerySet[Any]) -> Iterator[None]:
    """Keep moving the rows' `lease_until` on, from another thread."""
    done = threading.Event()

    def renew() -> None:
        while not done.wait(settings.PICTUS_JOB_LEASE / 4):
            try:
                held.update(lease_until=lease_end())
            except DatabaseError as error:
                logger.warning("A lease could not be renewed: %s", error)
            finally:
                connection.close()

    threading.Thread(target=renew, name="lease", daemon=True).start()
    try:
        yield
    finally:
        done.set()
