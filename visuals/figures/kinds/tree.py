"""A whole and its parts, or a class and its kinds."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import model_validator

from visuals.figures.figure import MAX_NODES, Element, Figure, Labelled


class Branch(Labelled):
    children: list["Branch"] = []

    def walk(self, key: str) -> Iterator[tuple[str, "Branch"]]:
        yield key, self
        for n, child in enumerate(self.children):
            yield from child.walk(f"{key}.children.{n}")


class Tree(Figure):
    graphic_types = ("hierarchy", "taxonomy")

    kind: Literal["tree"] = "tree"
    root: Branch

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        count = len(self.elements())
        if count > MAX_NODES:
            raise ValueError(f"has {count} nodes, and the limit is {MAX_NODES}")
        if count == 1:
            raise ValueError("needs at least one child under its root")
        return self

    def elements(self) -> list[Element]:
        return [Element(key, branch.label, branch.detail) for key, branch in self.root.walk("root")]
