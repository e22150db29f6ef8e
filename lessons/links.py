"""Links from one imported file to another, which lead to the lessons made from those files."""

import posixpath
from collections.abc import Mapping
from urllib.parse import urlsplit

from lessons.importers.folders import folded, path_beside
from lessons.importers.formats import SUFFIXES
from lessons.models import Lesson
from lessons.roles import Visitor
from lessons.text.document import ID_PREFIX

_FRONT_PAGES = ("readme", "index")


def pages_beside(lesson: Lesson, user: Visitor | None = None) -> dict[str, str]:
    """The course's lessons that this visitor may read, or all of them, by the file that each came from."""
    if not lesson.source:
        return {}
    lessons = Lesson.objects.all() if user is None else Lesson.objects.readable_by(user)
    beside = lessons.filter(course=lesson.course_id).only("source")
    return {other.source: other.get_absolute_url() for other in beside}


class Links:
    """`addresses` holds the lessons that this reader can reach, by the file that each came from."""

    def __init__(self, source: str, addresses: Mapping[str, str]) -> None:
        self._source = source
        self._files = {folded(file): address for file, address in addresses.items() if file}
        self._pages = {_page(file): address for file, address in self._files.items()}

    def __call__(self, href: str) -> str | None:
        """Where the link leads now, or None if that is a file which the reader cannot have."""
        if not self._source or not _names_a_file(href):
            return href
        path = folded(path_beside(self._source, href) or "")
        if address := self._files.get(path) or self._pages.get(_page(path)):
            fragment = urlsplit(href).fragment
            return f"{address}#{ID_PREFIX}{fragment}" if fragment else address
        # An editor may have linked to a page of this site.
        return href if href.startswith("/") else None


def _names_a_file(href: str) -> bool:
    try:
        address = urlsplit(href)
    except ValueError:
        return False
    return bool(address.path) and not (address.scheme or address.netloc)


def _page(path: str) -> str:
    """Site generators serve `a/b.md` as `a/b.html` or `a/b/`, and `a/README.md` as `a/`."""
    stem, suffix = posixpath.splitext(path)
    folder, name = posixpath.split(stem if suffix in SUFFIXES else path)
    return posixpath.normpath(folder if name in _FRONT_PAGES else posixpath.join(folder, name))
