"""A labelled illustration, as SVG source."""

from typing import Literal

from pydantic import Field

from visuals.figures.figure import Figure, Text


class Svg(Figure):
    graphic_types = ("illustration", "diagram")

    kind: Literal["svg"] = "svg"
    source: str = Field(min_length=1)
    description: Text = ""
