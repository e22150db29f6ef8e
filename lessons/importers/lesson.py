"""What an importer gives."""

from dataclasses import dataclass, field

from lessons.text import CardText


@dataclass(frozen=True)
class ImportedLesson:
    """`notes` tell the editor what was not carried over; `pictures` are keyed by their src in the body."""

    title: str = ""
    body: str = ""
    language: str = ""
    credit: str = ""
    licence: str = ""
    takeaways: tuple[str, ...] = ()
    cards: tuple[CardText, ...] = ()
    notes: tuple[str, ...] = ()
    pictures: dict[str, bytes] = field(default_factory=dict)
