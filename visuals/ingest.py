"""Files in, lessons out. A file is read and checked whole before anything is stored."""

import posixpath
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TypeAlias
from urllib.parse import unquote, urlsplit

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from natsort import natsorted, ns

from lessons.courses import reorder
from lessons.errors import Cause, PictusError
from lessons.importers import SUFFIXES, ImportedLesson, read_lesson, read_picture
from lessons.models import Attachment, Course, Lesson
from lessons.storable import storable
from lessons.text import parse
from visuals.edit import Details, create_lesson, edit_lesson

# Gives a file that came with the lesson, by its path from the top of the import, or None.
Neighbours: TypeAlias = Callable[[str], bytes | None]

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


@dataclass(frozen=True)
class Reading:
    source: str
    original: bytes
    lesson: ImportedLesson
    pictures: Mapping[str, tuple[str, bytes]]
    notes: list[str]


@dataclass(frozen=True)
class Imported:
    lesson: Lesson
    created: bool
    notices: list[str]


def in_natural_order(paths: Iterable[str]) -> list[str]:
    return natsorted(paths, alg=ns.PATH | ns.IGNORECASE)


def is_lesson_file(path: str) -> bool:
    """Whether a file found in a folder is one to import, not a picture or an editor's leftover."""
    parts = PurePosixPath(path)
    hidden = any(part.startswith((".", "~$")) or part == "__MACOSX" for part in parts.parts)
    return parts.suffix.lower() in SUFFIXES and not hidden


def read(source: str, data: bytes, neighbours: Neighbours = lambda path: None) -> Reading:
    """`source` is the file's path from the top of the import, which names its lesson from then on."""
    storable(source, _("The file's name"), most=1000)
    lesson = read_lesson(posixpath.basename(source), data)
    pictures, notes, missing = {}, list(lesson.notes), []
    wanted = (picture.src for block in parse(lesson.body).blocks for picture in block.pictures)
    for src in dict.fromkeys(wanted):
        found = lesson.pictures.get(src) or _neighbour(source, src, neighbours)
        if found is None or len(src) > 1000:
            missing.append(posixpath.basename(src)[:80])
            continue
        try:
            pictures[src] = read_picture(posixpath.basename(src), found)
        except PictusError as error:
            notes.append(error.message)
    if missing:
        notes.append(
            _("These pictures did not come with the file, so their alt text shows: %s.") % ", ".join(missing)
        )
    return Reading(source, data, lesson, pictures, notes)


def _neighbour(source: str, src: str, neighbours: Neighbours) -> bytes | None:
    try:
        address = urlsplit(src)
    except ValueError:
        return None
    if address.scheme or address.netloc:
        return None
    path = posixpath.join(posixpath.dirname(source), unquote(address.path).replace("\\", "/"))
    return neighbours(posixpath.normpath(path).lstrip("/"))


@transaction.atomic
def store(*, course: Course, reading: Reading, by: User | None, replace: bool = False) -> Imported:
    """Make the lesson, or update the one from the same path. Only `replace` overwrites later edits."""
    course.require_editable(by)
    new = reading.lesson
    details = Details(language=new.language)
    if new.takeaways:
        details["key_takeaways"] = list(new.takeaways)
    if new.credit:
        details["credit"] = new.credit
    if new.licence:
        details["licence"] = new.licence[:200]

    lesson = course.lessons.select_for_update(no_key=True).filter(source=reading.source).first()
    created = lesson is None
    if lesson is None:
        lesson = create_lesson(course=course, title=new.title[:200], body=new.body, by=by, **details)
        notices = [fence.notice for fence in lesson.fences.exclude(error="")]
    else:
        lesson.require_editable(by)
        originals = lesson.attachments.filter(role=Attachment.Role.ORIGINAL)
        if not replace and originals.filter(data=reading.original).exists():
            _attach(lesson, reading)
            return Imported(lesson, False, [])
        if not replace and lesson.version != lesson.imported_version:
            message = _("“%s” has been edited since it was imported; use “replace” to overwrite those edits.")
            raise PictusError("edited_since_import", message % lesson.title, Cause.CONFLICT)
        saved = edit_lesson(lesson_id=lesson.pk, by=by, title=new.title[:200], body=new.body, **details)
        lesson, notices = saved.lesson, saved.notices

    lesson.source, lesson.imported_version = reading.source, lesson.version
    lesson.save(update_fields=["source", "imported_version"])
    _attach(lesson, reading)
    if created:
        _keep_natural_order(course, lesson, by)
    return Imported(lesson, created, [*reading.notes, *notices])


def _attach(lesson: Lesson, reading: Reading) -> None:
    files = {(Attachment.Role.PICTURE, src): picture for src, picture in reading.pictures.items()}
    files[Attachment.Role.ORIGINAL, reading.source] = ("application/octet-stream", reading.original)
    for (role, name), (media_type, data) in files.items():
        lesson.attachments.update_or_create(
            role=role, name=name, defaults={"media_type": media_type, "data": data}
        )
    lesson.import_notes = reading.notes
    lesson.save(update_fields=["import_notes"])
    lesson.new_edition()


def _keep_natural_order(course: Course, added: Lesson, by: User | None) -> None:
    """Slot a new file in by its name, unless somebody has ordered the course another way."""
    others = dict(course.lessons.exclude(pk=added.pk).values_list("source", "pk"))
    if "" not in others and list(others) == in_natural_order(others):
        ids = {**others, added.source: added.pk}
        if (ordered := in_natural_order(ids))[-1] != added.source:
            reorder(course=course, lesson_ids=[ids[source] for source in ordered], by=by)


def read_uploads(files: Mapping[str, bytes]) -> dict[str, Reading | PictusError]:
    """Files that were sent together. Pictures among them go to the lessons that name them."""

    def neighbours(path: str) -> bytes | None:
        # A browser sends loose files without their folders.
        return files.get(path) or files.get(posixpath.basename(path))

    lessons = [name for name in files if not name.lower().endswith(PICTURE_SUFFIXES)] or list(files)
    readings: dict[str, Reading | PictusError] = {}
    for name in in_natural_order(lessons):
        try:
            readings[name] = read(name, files[name], neighbours)
        except PictusError as error:
            readings[name] = error
    return readings
