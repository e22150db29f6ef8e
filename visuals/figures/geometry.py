"""Points, boxes and polygons, with y downward as in SVG."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return cls(left, top, max(xs) - left, max(ys) - top)

    @classmethod
    def centred(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def x(self) -> float:
        """The x of the centre."""
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        """The y of the centre."""
        return self.top + self.height / 2

    @property
    def corners(self) -> list[Point]:
        return [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.left <= self.width and 0 <= point[1] - self.top <= self.height

    def meets(self, other: "Box") -> bool:
        return (
            -other.width <= other.left - self.left <= self.width
            and -other.height <= other.top - self.top <= self.height
        )


def edges(polygon: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    return zip(polygon, [*polygon[1:], *polygon[:1]], strict=True)


def winding(polygon: Sequence[Point], point: Point) -> int:
    """How many times the polygon goes round the point: zero if the point is outside."""
    x, y = point
    turns = 0
    for (x1, y1), (x2, y2) in edges(polygon):
        if (y1 <= y) != (y2 <= y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1):
            turns += 1 if y2 > y1 else -1
    return turns


def convex_shapes_meet(first: Sequence[Point], second: Sequence[Point]) -> bool:
    """They are apart exactly when the line along some edge separates them."""
    for (x1, y1), (x2, y2) in [*edges(first), *edges(second)]:
        a, b = ([x * (y2 - y1) - y * (x2 - x1) for x, y in shape] for shape in (first, second))
        if max(a) <= min(b) or max(b) <= min(a):
            return False
    return True
