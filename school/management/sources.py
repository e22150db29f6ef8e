"""The lesson files that paths on a command line stand for."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lessons.errors import PictusError
from lessons.importers import SUFFIXES
from school.management.base import read_file
from visuals import ingest


@dataclass(frozen=True)
class Source:
    """A file, by its path from `root`: the folder that was named, or the file's own."""

    root: Path
    name: str
    error: PictusError | None = None

    @property
    def course_title(self) -> str:
        return self.root.resolve().name or "Lessons"

    def read(self) -> ingest.Reading:
        if self.error:
            raise self.error
        return ingest.read(self.name, read_file(self.root / self.name), self._neighbour)

    def _neighbour(self, name: str) -> bytes | None:
        # Only from inside the folder: a lesson must not be able to publish any picture on this machine.
        try:
            path = (self.root / name).resolve()
            return read_file(path) if path.is_relative_to(self.root.resolve()) and path.is_file() else None
        except (OSError, ValueError, PictusError):
            return None


def sources_in(path: Path) -> Iterator[Source]:
    if not path.is_dir():
        yield Source(path.parent, path.name)
        return
    names = [
        (Path(folder) / name).relative_to(path).as_posix()
        for folder, _, files in os.walk(path)
        for name in files
    ]
    lessons = ingest.in_natural_order(filter(ingest.is_lesson_file, names))
    if not lessons:
        message = f"The folder “{path}” holds no lesson file ({', '.join(SUFFIXES)})."
        yield Source(path, str(path), PictusError("no_lessons", message))
    for name in lessons:
        yield Source(path, name)
