"""Rows and columns. The first cell of each row is its header."""

from typing import Literal, Self

from pydantic import Field, model_validator

from visuals.figures.figure import MAX_NODES, Element, Figure, Text

MAX_COLUMNS = 20


class Table(Figure):
    graphic_types = ("table", "comparison")

    kind: Literal["table"] = "table"
    columns: list[Text] = Field(min_length=2, max_length=MAX_COLUMNS)
    rows: list[list[Text]] = Field(min_length=1, max_length=MAX_NODES)

    @model_validator(mode="after")
    def _check_rows(self) -> Self:
        for n, row in enumerate(self.rows):
            if len(row) != len(self.columns):
                raise ValueError(f"has {len(self.columns)} columns, but rows.{n} has {len(row)} cells")
        if not any(cell for row in self.rows for cell in row):
            raise ValueError("has nothing in its rows")
        return self

    def elements(self) -> list[Element]:
        headers = [Element(f"columns.{c}", name) for c, name in enumerate(self.columns) if name]
        cells = [
            Element(f"rows.{r}.{c}", cell, context=self._headers_of(row, c))
            for r, row in enumerate(self.rows)
            for c, cell in enumerate(row)
            if cell
        ]
        return headers + cells

    def _headers_of(self, row: list[str], column: int) -> str:
        return ", ".join(filter(None, [row[0] if column else "", self.columns[column]]))
