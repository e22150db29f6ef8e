"""Events and spans, placed so that distance shows time."""

from typing import Literal

from pydantic import Field

from visuals.figures.figure import MAX_NODES, Element, Figure, Label, Labelled, Text


class Event(Labelled):
    when: Label
    until: Text = ""

    @property
    def dates(self) -> str:
        return f"{self.when} – {self.until}" if self.until else self.when


class Timeline(Figure):
    graphic_types = ("timeline",)

    kind: Literal["timeline"] = "timeline"
    events: list[Event] = Field(min_length=1, max_length=MAX_NODES)

    def elements(self) -> list[Element]:
        return [
            Element(f"events.{n}", event.label, event.detail, when=event.dates)
            for n, event in enumerate(self.events)
        ]
