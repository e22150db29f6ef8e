"""A geometry figure as the solver takes it: numbered points, and simple rules between them."""

from dataclasses import dataclass

Indices = tuple[int, ...]


@dataclass(frozen=True)
class Rule:
    """`source` is the author's fact as a refusal names it. One fact may make several rules."""

    type: str
    points: Indices
    value: float = 0
    source: str = ""


@dataclass(frozen=True)
class Problem:
    names: tuple[str, ...]
    rules: tuple[Rule, ...]
    polygons: tuple[Indices, ...] = ()
    edges: tuple[tuple[int, int], ...] = ()
    """Every straight line that is drawn."""
    joined: tuple[Indices, ...] = ()
    """The points of each shape and unknown."""
    radii: tuple[Indices, ...] = ()
    """The centre and a rim point of each round shape."""

    def spell(self, points: Indices) -> str:
        return spell([self.names[point] for point in points])


def spell(names: list[str]) -> str:
    """“ABC” for letters, and “Home–Shop” for words."""
    letters = all(sum(map(str.isalpha, name)) <= 1 and not name[:1].isdigit() for name in names)
    return ("" if letters else "–").join(names)
