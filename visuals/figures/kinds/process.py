"""Steps in order, or in a cycle."""

from typing import Literal

from pydantic import Field

from visuals.figures.figure import MAX_NODES, Element, Figure, Labelled


class Process(Figure):
    graphic_types = ("process",)

    kind: Literal["process"] = "process"
    cycle: bool = False
    steps: list[Labelled] = Field(min_length=2, max_length=MAX_NODES)

    def elements(self) -> list[Element]:
        return [Element(f"steps.{n}", step.label, step.detail) for n, step in enumerate(self.steps)]
