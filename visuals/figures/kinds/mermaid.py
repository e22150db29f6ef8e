"""Any Mermaid diagram, as its source."""

from typing import Literal

from pydantic import Field

from visuals.figures.figure import Figure


class Mermaid(Figure):
    graphic_types = ("diagram",)

    kind: Literal["mermaid"] = "mermaid"
    source: str = Field(min_length=1)
