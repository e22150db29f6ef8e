"""Files in, lessons out. A file is read and checked whole before anything is stored."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import cast

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from lessons.activities import portable_activity, set_activity
from lessons.courses import reorder
from lessons.errors import Cause, PictusError
from lessons.importers import ImportedLesson, read_lesson, read_picture
from lessons.importers.folders import (
    Neighbours,
    in_natural_order,
    is_zip,
    lessons_among,
    neighbours_in,
    path_beside,
    zipped_folder,
)
from lessons.importers.lesson import Extras, ImportedActivity
from lessons.models import Attachment, Course, Lesson
from lessons.storable import storable
from lessons.text import extract_placeholders, parse
from visuals.cards.edit import set_cards
from visuals.edit import Details, create_lesson, edit_lesson
from visuals.fences import fence_notices
from visuals.figures import Look, read_figure, render, to_png
from visuals.illustrate import accept_as_illustrated
from visuals.supplied import SUFFIX, Supplied, propose_supplied, read_supplied

MAX_LISTED = 20
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


@dataclass(frozen=True)
class Reading:
    source: str
    original: bytes
    lesson: ImportedLesson
    pictures: Mapping[str, tuple[str, bytes]]
    notes: list[str]
    figures: Sequence[Supplied] = ()


@dataclass(frozen=True)
class Imported:
    lesson: Lesson
    created: bool
    notices: list[str]


def read(source: str, data: bytes, neighbours: Neighbours = lambda path: None) -> Reading:
    """`source` is the file's path from the top of the import, which names its lesson from then on."""
    storable(source, _("The file's name"), most=1000)
    lesson = read_lesson(source, data)
    pictures, notes, missing = {}, list(lesson.notes), []
    wanted = (picture.src for block in parse(lesson.body).blocks for picture in block.pictures)
    for src in dict.fromkeys(wanted):
        if src in lesson.pictures:
            pictures[src] = (f"image/{src.rpartition('.')[2]}", lesson.pictures[src])
        elif path := path_beside(source, (lesson.extras or Extras()).pictures.get(src, src)):
            name, found = posixpath.basename(path)[:80], neighbours(path) if len(src) <= 1000 else None
            try:
                if found is None:
                    missing.append(name)
                else:
                    pictures[src] = _safe_picture(name, found)
            except PictusError as error:
                notes.append(error.message)
    if missing:
        listed = ", ".join(missing[:MAX_LISTED]) + (", …" if len(missing) > MAX_LISTED else "")
        notes.append(_("These pictures did not come with the file, so their alt text shows: %s.") % listed)
    figures, beside = [], posixpath.splitext(source)[0] + SUFFIX
    try:
        figures = read_supplied(beside, listed_figures) if (listed_figures := neighbours(beside)) else []
    except PictusError as error:
        notes.append(error.message)
    return Reading(source, data, lesson, pictures, notes, figures)


def _safe_picture(name: str, data: bytes) -> tuple[str, bytes]:
    """An SVG is kept as its pixels, since a picture is served as a file of its own."""
    if not name.lower().endswith(".svg"):
        return read_picture(name, data)
    try:
        drawing = render(read_figure(name, data), looks=[Look.LIGHT]).drawings[Look.LIGHT]
        return "image/png", to_png(drawing)
    except PictusError as error:
        message = _("%(name)s was left out. %(reason)s") % {"name": name, "reason": error.message}
        raise PictusError(error.code, message) from error


@transaction.atomic
def store(*, course: Course, reading: Reading, by: User | None, replace: bool = False) -> Imported:
    """Make the lesson, or update the one from the same path. Only `replace` overwrites later edits."""
    course.require_editable(by)
    new = reading.lesson
    details, activity = _details_in(new), _activity_in(new)

    lesson = course.lessons.select_for_update(no_key=True).filter(source=reading.source).first()
    created = lesson is None
    if lesson is None:
        lesson = create_lesson(
            course=course, title=new.title[:200], body=new.body, cards=new.cards, by=by, **details
        )
        notices = fence_notices(lesson)
    else:
        lesson.require_editable(by)
        originals = lesson.attachments.filter(role=Attachment.Role.ORIGINAL)
        if not replace and originals.filter(data=reading.original).exists():
            _attach(lesson, reading)
            return Imported(lesson, False, [])
        if not replace and lesson.version != lesson.imported_version:
            message = _("“%s” has been edited since it was imported; use “replace” to overwrite those edits.")
            raise PictusError("edited_since_import", message % lesson.title, Cause.CONFLICT)
        if not replace:
            details, activity = _unedited(details, activity, lesson)
        notices = set_cards(lesson_id=lesson.pk, texts=new.cards, by=by) if new.cards else []
        saved = edit_lesson(lesson_id=lesson.pk, by=by, title=new.title[:200], body=new.body, **details)
        lesson, notices = saved.lesson, [*notices, *saved.notices]

    if activity:
        set_activity(lesson_id=lesson.pk, by=by, **asdict(activity))
    notices += propose_supplied(lesson, reading.figures, extract_placeholders(new.body)[1], by)
    lesson.source, lesson.imported_version = reading.source, lesson.version
    lesson.save(update_fields=["source", "imported_version"])
    _attach(lesson, reading)
    if new.extras:
        accept_as_illustrated(lesson, _("Its figures came with it, from an export."))
    if created:
        _keep_natural_order(course, lesson, by)
    return Imported(lesson, created, [*reading.notes, *notices])


def _details_in(new: ImportedLesson) -> Details:
    details = Details(language=new.language)
    if new.takeaways:
        details["key_takeaways"] = list(new.takeaways)
    if new.credit:
        details["credit"] = new.credit
    if new.licence:
        details["licence"] = new.licence[:200]
    if new.extras:
        details["accommodations"] = new.extras.accommodations
    return details


def _activity_in(new: ImportedLesson) -> ImportedActivity | None:
    return new.extras.activity if new.extras else None


def _unedited(
    details: Details, activity: ImportedActivity | None, lesson: Lesson
) -> tuple[Details, ImportedActivity | None]:
    """Without what an editor has changed from what the earlier file gave. Such edits make no version."""
    own, own_activity = {name: getattr(lesson, name) for name in details}, portable_activity(lesson)
    contested = [name for name, value in details.items() if own[name] and own[name] != value]
    if not contested and activity in (None, own_activity):
        return details, activity
    original = lesson.attachments.filter(role=Attachment.Role.ORIGINAL).first()
    earlier = read_lesson(lesson.source, bytes(original.data)) if original else ImportedLesson()
    edited = [name for name in contested if own[name] != _details_in(earlier).get(name)]
    kept = cast(Details, {name: value for name, value in details.items() if name not in edited})
    return kept, activity if own_activity == _activity_in(earlier) else None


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


def read_uploads(files: Mapping[str, bytes]) -> Iterator[tuple[str, Reading | PictusError]]:
    """Files that were sent together, one lesson at a time. Pictures go to the lessons that name them."""
    lessons = [name for name in files if not name.lower().endswith((*PICTURE_SUFFIXES, SUFFIX))] or list(
        files
    )
    for name in in_natural_order(lessons):
        if not is_zip(name):
            yield from _read_each([name], files)
            continue
        # Two zips may both hold a README.md.
        prefix = f"{name[:-4]}/" if len(lessons) > 1 else ""
        try:
            inside = {prefix + path: data for path, data in zipped_folder(name, files[name]).items()}
            yield from _read_each(lessons_among(name, inside, inside.get), inside)
        except PictusError as error:
            yield name, error


def _read_each(names: list[str], files: Mapping[str, bytes]) -> Iterator[tuple[str, Reading | PictusError]]:
    neighbours = neighbours_in(files)
    for name in names:
        try:
            yield name, read(name, files[name], neighbours)
        except PictusError as error:
            yield name, error
