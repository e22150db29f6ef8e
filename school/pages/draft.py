"""Lessons with their pending figures, as files that open without a server and say that they are a draft."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.text import slugify

from lessons.models import Lesson
from school.pages.lesson import lesson_context
from visuals.models import Revision
from visuals.present import Style, in_language_of

_ASSETS = (
    "pictus/site.css",
    "vendor/Arimo-Regular.woff",
    "vendor/Arimo-Bold.woff",
    "vendor/Arimo-Italic.woff",
)


def draft_files(lessons: Sequence[Lesson]) -> Iterator[tuple[str, bytes]]:
    listed = []
    for number, lesson in enumerate(lessons, 1):
        name = f"{number:02}-{slugify(Path(lesson.source).stem)[:80] or 'lesson'}.html"
        figures = list(Revision.objects.in_preview().of(lesson))
        with in_language_of(lesson):
            context = lesson_context(lesson, figures, Style(on_site=False))
            page = render_to_string("pages/draft_lesson.html", context)
        yield name, page.encode()
        listed.append({"href": name, "lesson": lesson, "figures": len(figures)})
    yield "index.html", render_to_string("pages/draft_index.html", {"listed": listed}).encode()
    for asset in _ASSETS:
        yield f"static/{asset}", Path(str(finders.find(asset))).read_bytes()
