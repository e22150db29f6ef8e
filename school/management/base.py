"""What all of Pictus's commands share: `--json`, one-sentence errors, and exit statuses."""

import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DatabaseError

from lessons.errors import Cause, PictusError
from lessons.importers.limits import MAX_UPLOAD
from lessons.outages import DISK_FULL, outage

_DJANGO_OPTIONS = "--force-color --no-color --pythonpath --settings --traceback --verbosity --version"


def exit_status(error: PictusError) -> int:
    return 1 if error.cause in (Cause.MODEL, Cause.SYSTEM, Cause.UNAVAILABLE) else 2


def fail(error: PictusError, *, as_json: bool) -> NoReturn:
    if as_json:
        print(json.dumps({"error": error.as_json()}))
    else:
        print(error.message, file=sys.stderr)
    sys.exit(exit_status(error))


def exit_at_once(status: int) -> NoReturn:
    """A normal exit would wait for threads that are in the middle of model calls."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


@contextmanager
def reported(*, as_json: bool) -> Iterator[None]:
    """Turn whatever goes wrong into a sentence and an exit status. `--traceback` lets it through."""
    try:
        yield
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        exit_at_once(130)
    except Exception as error:
        if "--traceback" in sys.argv:
            raise
        fail(explained(error), as_json=as_json)


def explained(error: Exception) -> PictusError:
    detail = " ".join(str(error).split()).rstrip(".")
    if (known := outage(error)) and known.code == DISK_FULL:
        return known
    match error:
        case PictusError():
            return error
        case DatabaseError():
            return PictusError("database_error", f"The database cannot be used: {detail}.", Cause.SYSTEM)
        case OSError(strerror=str(reason), filename=name):
            return PictusError("system_error", f"{name}: {reason}." if name else f"{reason}.", Cause.SYSTEM)
    message = f"Pictus failed unexpectedly ({type(error).__name__}: {detail}); --traceback shows where."
    return PictusError("internal_error", message, Cause.SYSTEM)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD + 1)
    except FileNotFoundError:
        raise PictusError("not_found", f"There is no file or folder “{path}”.") from None
    except OSError as error:
        raise PictusError("unreadable", f"“{path}” cannot be read: {error.strerror}.") from None
    if len(data) > MAX_UPLOAD:
        raise PictusError("too_large", f"“{path.name}” is larger than the limit of 50 MB for a file.")
    return data


def write_file(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise PictusError(
            "unwritable", f"“{path}” cannot be written: {error.strerror}.", Cause.SYSTEM
        ) from None


class Command(BaseCommand):
    """Subclasses give `help`, `add_arguments` and `handle`, and raise `PictusError`."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = set(_DJANGO_OPTIONS.split())
    # Whether the command takes `--json`.
    speaks_json = False
    as_json = False

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if self.speaks_json:
            parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")
        parser.error = lambda message: self._refuse(parser, message)  # type: ignore[method-assign]
        return parser

    def _refuse(self, parser: ArgumentParser, message: str) -> NoReturn:
        sentence = f"{message[0].upper()}{message[1:]}; see `{parser.prog} --help`."
        fail(PictusError("bad_arguments", sentence), as_json="--json" in sys.argv)

    def execute(self, *args: Any, **options: Any) -> None:
        self.as_json = options.get("json", False)
        with reported(as_json=self.as_json):
            super().execute(*args, **options)

    def print_json(self, value: object) -> None:
        self.stdout.write(json.dumps(value, cls=DjangoJSONEncoder, indent=2))

    def say(self, text: str) -> None:
        """Progress and notices, which never go to stdout."""
        self.stderr.write(text, style_func=str)
