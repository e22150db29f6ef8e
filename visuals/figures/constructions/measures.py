"""Lengths, angles and areas of points that are complex numbers."""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations

Segment = tuple[complex, complex]


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1


def heading(degrees: float) -> complex:
    """The direction that is so far anticlockwise from east."""
    return cmath.rect(1, math.radians(degrees))


def middle(points: Sequence[complex]) -> complex:
    return sum(points) / len(points)


def width(points: Sequence[complex]) -> float:
    return max((abs(a - b) for a, b in combinations(points, 2)), default=0) or 1


def bounds(points: Sequence[complex]) -> Segment:
    """The bottom left and top right corners of the box round the points."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def sides(corners: Sequence[complex]) -> list[Segment]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def area(corners: Sequence[complex]) -> float:
    """Positive if the corners run anticlockwise."""
    return sum(cross(a - corners[0], b - corners[0]) for a, b in sides(corners)) / 2


def sweep(first: complex, vertex: complex, last: complex) -> float:
    """The shorter turn from one arm to the other, in degrees anticlockwise."""
    return math.degrees(cmath.phase((last - vertex) * (first - vertex).conjugate()))


def opening(first: complex, vertex: complex, last: complex) -> float:
    return abs(sweep(first, vertex, last))


def along(point: complex, start: complex, end: complex) -> float:
    """Where the point's foot is on the line: 0 at its start and 1 at its end."""
    return ((point - start) / (end - start)).real if end != start else 0


def foot(point: complex, start: complex, end: complex) -> complex:
    return start + (end - start) * along(point, start, end)


def distance_to_segment(point: complex, start: complex, end: complex) -> float:
    return abs(start + (end - start) * min(max(along(point, start, end), 0), 1) - point)


def meeting(a: complex, b: complex, c: complex, d: complex) -> complex | None:
    """Where the lines ab and cd meet, unless they are parallel."""
    turn = cross(b - a, d - c)
    return a + (b - a) * cross(c - a, d - c) / turn if abs(turn) > 1e-9 * abs(b - a) * abs(d - c) else None


def segments_cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Touching at an end is not crossing."""
    point = meeting(a, b, c, d)
    return point is not None and all(1e-6 < along(point, *ends) < 1 - 1e-6 for ends in ((a, b), (c, d)))


def arc(centre: complex, start: complex, degrees: float) -> list[complex]:
    """Points along an arc, close enough together to be drawn as one."""
    steps = max(4, math.ceil(round(abs(degrees) / 4, 3)))
    return [centre + (start - centre) * heading(degrees * step / steps) for step in range(steps + 1)]


def circumcentre(a: complex, b: complex, c: complex) -> complex | None:
    first, second = (a + b) / 2, (b + c) / 2
    return meeting(first, first + (b - a) * 1j, second, second + (c - b) * 1j)


def clipped(start: complex, end: complex, box: Segment, least: float = 0, most: float = 1) -> Segment | None:
    """The part of a line that is in a box. It runs from `least` to `most`, as `along` counts."""
    low, high = box
    way = end - start
    for origin, step, floor, ceiling in (
        (start.real, way.real, low.real, high.real),
        (start.imag, way.imag, low.imag, high.imag),
    ):
        if step:
            enters, leaves = sorted(((floor - origin) / step, (ceiling - origin) / step))
            least, most = max(least, enters), min(most, leaves)
        elif not floor <= origin <= ceiling:
            return None
    return (start + way * least, start + way * most) if least < most else None
