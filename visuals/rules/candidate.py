"""A figure that a rule found, and where it belongs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from visuals.figures import Figure


@dataclass(frozen=True)
class Candidate:
    """`block` is the one that the figure follows. `citations` are sentence indices by element key."""

    figure: Figure
    graphic_type: str
    block: int
    why: str
    description: str
    alt_text: str
    citations: Mapping[str, Sequence[int]]

    @property
    def title(self) -> str:
        return self.figure.title
