"""Where one element of a figure came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Evidence:
    """`quote` is None for an unsupported element. `further` are the other sentences that it rests on.

    `structures` are digests of the tables and lists that those stand in.
    """

    key: str
    element: str
    quote: str | None
    further: tuple[str, ...] = ()
    structures: tuple[str, ...] = ()

    @property
    def quotes(self) -> tuple[str, ...]:
        return self.further if self.quote is None else (self.quote, *self.further)

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "element": self.element,
            "quote": self.quote,
            "further": list(self.further),
            "structures": list(self.structures),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        further, structures = tuple(data.get("further", ())), tuple(data.get("structures", ()))
        return cls(data["key"], data["element"], data["quote"], further, structures)
