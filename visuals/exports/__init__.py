"""A course as files, with approved figures only. A format is a module here and a line in `FORMATS`."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from lessons.errors import PictusError
from lessons.models import Course
from visuals.exports import cartridge, html, markdown
from visuals.exports.package import Export, Package, name_for

__all__ = ["FORMATS", "Export", "export_course"]

FORMATS = {
    "html": (html.write, ".zip"),
    "markdown": (markdown.write, ".zip"),
    "imscc": (cartridge.write, ".imscc"),
}


def export_course(*, course: Course, format: str, by: User | None, drafts: bool = False) -> Export:
    """Only for its staff, since an export holds the cards' answers."""
    course.require_editable(by)
    if format not in FORMATS:
        raise PictusError("unknown_format", _("The format must be one of: %s.") % ", ".join(FORMATS))
    write, suffix = FORMATS[format]
    package = Package(course, by, drafts=drafts)
    write(package)
    return Export(name_for(course.title, "course") + suffix, package.zipped(), package.left_out)
