"""A picture, as base64 PNG data."""

from typing import Literal

from pydantic import Field

from visuals.figures.figure import Element, Figure, Text


class Png(Figure):
    graphic_types = ("illustration",)

    kind: Literal["png"] = "png"
    data: str = Field(min_length=1)
    description: Text = ""

    def elements(self) -> list[Element]:
        return []
