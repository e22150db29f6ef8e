"""The words on a figure's form. A field that is not listed here is called by its own name."""

import re
from typing import Any

from django.utils.translation import gettext_lazy as _

# By "kind.field", or by field alone.
_LABELS: dict[str, Any] = {
    "cycle": _("The last step leads back to the first"),
    "root": _("The whole"),
    "children": _("Branches"),
    "nodes": _("Boxes"),
    "links": _("Arrows"),
    "until": _("Until"),
    "description": _("Full description"),
    "mermaid.source": _("Mermaid source"),
    "svg.source": _("SVG source"),
}
_ONE_OF: dict[str, Any] = {
    "children": _("Branch"),
    "nodes": _("Box"),
    "links": _("Arrow"),
    "series": _("Series"),
}
_HELP: dict[str, Any] = {
    "description": _("All that a learner who cannot see it needs."),
}
_CHOICES: dict[str, Any] = {
    "True": _("Yes"),
    "False": _("No"),
    "terminal": _("Start or end"),
}


def _spelled_out(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).capitalize()


def _listed(words: dict[str, Any], kind: str, name: str) -> str:
    return str(words.get(f"{kind}.{name}") or words.get(name, ""))


def label_for(kind: str, name: str) -> str:
    return _listed(_LABELS, kind, name) or _spelled_out(name)


def one_of(kind: str, name: str) -> str:
    return _listed(_ONE_OF, kind, name) or label_for(kind, name).removesuffix("s")


def help_for(kind: str, name: str) -> str:
    return _listed(_HELP, kind, name)


def choice_label(kind: str, choice: object) -> str:
    return _listed(_CHOICES, kind, str(choice)) or _spelled_out(str(choice))


def path_in_words(kind: str, path: str) -> str:
    """`steps.1.label` is "Step 2, label"."""
    words = []
    for name, number in re.findall(r"(?:^|\.)([a-z]\w*)(?:\.(\d+))?(?=\.|$)", path):
        if name not in ("str", "int", "float"):
            words.append(f"{one_of(kind, name)} {int(number) + 1}" if number else label_for(kind, name))
    first, *others = words or [str(_("The figure"))]
    return ", ".join([first, *(word[0].lower() + word[1:] for word in others)])
