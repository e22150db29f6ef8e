"""Aids as the small tiles that the queue, home, a course and a lesson all show."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from visuals.models import VisualAid

KIND_NAMES = {
    "process": _("Steps or a cycle"),
    "graph": _("Flowchart or concept map"),
    "tree": _("Tree"),
    "timeline": _("Timeline"),
    "table": _("Table"),
    "chart": _("Chart"),
    "function_graph": _("Graph of a function"),
    "geometry": _("Geometry"),
    "plane": _("Coordinate plane"),
    "sketch": _("Sketch graph"),
    "mermaid": _("Mermaid diagram"),
    "svg": _("Illustration"),
    "png": _("Picture"),
}

_UNSHOWN = [
    *(f"lesson__{name}" for name in ("body", "key_takeaways", "accommodations", "import_notes")),
    *(
        f"shown__{name}"
        for name in ("figure", "asset", "html", "description", "description_html", "evidence")
    ),
]


def kind_name(kind: str) -> str:
    return str(KIND_NAMES.get(kind) or kind.replace("_", " ").capitalize())


def for_tiles(aids: QuerySet[VisualAid]) -> QuerySet[VisualAid]:
    return aids.select_related("shown", "lesson").defer(*_UNSHOWN)


def first_tiles(aids: QuerySet[VisualAid], most: int) -> list[VisualAid]:
    return tiles_of(list(aids.values_list("pk", flat=True)[:most]))


def tiles_of(ids: list[object]) -> list[VisualAid]:
    """Sorting and skipping ids alone, then fetching these few rows, keeps a long queue quick."""
    found = for_tiles(VisualAid.objects.order_by()).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
