"""Marks what a geometry figure states: lengths, arcs, squares, ticks, parallel arrows and north lines."""

import cmath
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from visuals.figures.constructions import labels
from visuals.figures.constructions.facts import COMPASS, Fact, Measured, Unknown
from visuals.figures.constructions.measures import (
    Segment,
    along,
    arc,
    cross,
    distance_to_segment,
    dot,
    heading,
    meeting,
    sides,
    unit,
)
from visuals.figures.constructions.pen import Pen
from visuals.figures.constructions.shapes import Points, label_area, turned
from visuals.figures.constructions.statements import spelled
from visuals.figures.words import Words

_ON = 0.05
"""Pixels within which a point is on a line."""


@dataclass(frozen=True)
class Note:
    """A fact or an unknown that is shown, and what is written for it."""

    key: str
    part: Fact | Unknown
    text: str


@dataclass(frozen=True)
class _Arc:
    note: Note
    vertex: complex
    arm: complex
    degrees: float
    room: float
    rings: int = 1

    def overlaps(self, other: "_Arc") -> bool:
        middles = [unit(each.arm) * heading(each.degrees / 2) for each in (self, other)]
        apart = abs(math.degrees(cmath.phase(middles[0] / middles[1])))
        return self.vertex == other.vertex and apart < (abs(self.degrees) + abs(other.degrees)) / 2 - 0.1


class Marker:
    """`lines` are the straight lines already drawn. What a mark needs and lacks is added, dashed."""

    def __init__(self, pen: Pen, at: Points, lines: list[Segment], lettered: set[str]) -> None:
        self.pen, self.at, self.lines, self.lettered = pen, at, lines, lettered
        self._outline = list(pen.reached)
        self._arcs: list[_Arc] = []
        self._counts: Counter[str] = Counter()
        self._marked: list[Segment] = []
        self._norths: set[tuple[complex, str]] = set()
        self._lengths: list[Segment] = []

    def mark(self, notes: Sequence[Note]) -> None:
        self._lengths = [self._ends(note.part) for note in notes if note.part.type == "length"]
        # Unknowns come first, so that a line that is drawn for one has its colour.
        for note in sorted(notes, key=lambda note: isinstance(note.part, Fact)):
            with self.pen.sheet.element(note.key):
                self._mark(note, [self.at[name] for name in note.part.points])
        self._draw_arcs()

    def _ends(self, part: Measured) -> Segment:
        return self.at[part.points[0]], self.at[part.points[1]]

    def _colour(self, note: Note) -> str:
        return self.pen.style.hue(isinstance(note.part, Unknown)).strong

    def _write(self, note: Note, places: partial, text: str = "", rank: int = 2) -> None:  # type: ignore[type-arg]
        unknown = isinstance(note.part, Unknown)
        self.pen.wish(note.key, text or note.text, self._colour(note), places, rank=rank, bold=unknown)

    def _mark(self, note: Note, p: list[complex]) -> None:
        pairs = list(zip(p[::2], p[1::2], strict=False))
        match note.part.type:
            case "length":
                self._length(note, *p)
            case "angle":
                self._angle(note, *p)
            case "bearing":
                self._bearing(note, *p)
            case "area" | "perimeter":
                line = p if len(p) > 2 else arc(p[0], p[1], 360)
                text = Words(self.pen.style.language)(f"mark_{note.part.type}", value=note.text)
                label_area(
                    self.pen, note.key, text, line, self._colour(note), bold=isinstance(note.part, Unknown)
                )
            case "equal_angles":
                self._counts["arcs"] += 1
                for start in range(0, len(p), 3):
                    self._angle(note, *p[start : start + 3], rings=1 if note.text else self._counts["arcs"])
            case "equal" if note.text:
                for pair in pairs:
                    self._length(note, *pair)
            case "equal":
                self._alike(note, "ticks", pairs)
            case "midpoint":
                self._alike(note, "ticks", [(p[1], p[0]), (p[0], p[2])])
            case "parallel":
                self._alike(note, "chevrons", pairs)
            case "perpendicular" | "foot":
                self._perpendicular(note, *p)
            case "tangent" if self._is_drawn(p[1], p[2]):
                self._perpendicular(note, p[0], p[1], p[1], p[2])
            case _:
                self._whole_shape(note, p)

    def _whole_shape(self, note: Note, p: list[complex]) -> None:
        kind, edges = note.part.type, sides(p)
        if kind in ("regular", "rhombus", "square"):
            self._alike(note, "ticks", edges)
        if kind in ("rectangle", "square"):
            for (before, corner), (_, after) in pairwise([*edges, edges[0]]):
                self.pen.square(corner, before - corner, after - corner, self._colour(note))
        if kind == "parallelogram":
            self._alike(note, "chevrons", edges[::2])
            self._alike(note, "chevrons", edges[1::2])

    def _is_drawn(self, start: complex, end: complex) -> bool:
        samples = (start + (end - start) * share for share in (0.03, 0.27, 0.52, 0.77, 0.97))
        return all(any(distance_to_segment(point, *line) < _ON for line in self.lines) for point in samples)

    def _need(self, note: Note, start: complex, end: complex) -> None:
        if abs(end - start) > 1 and not self._is_drawn(start, end):
            sought = isinstance(note.part, Unknown) and note.part.type == "length"
            colour = self._colour(note) if sought else self.pen.style.line
            self.pen.line([start, end], colour, weight=1.1 if sought else 0.9, dashed=True)
            self.lines.append((start, end))

    def _stops(self, start: complex, end: complex) -> list[float]:
        """Where points and other lines divide a segment, as shares of it."""
        crossings = ((meeting(start, end, *line), line) for line in self.lines)
        points = [
            *self.at.values(),
            *(p for p, line in crossings if p and distance_to_segment(p, *line) < _ON),
        ]
        shares = (
            along(point, start, end) for point in points if distance_to_segment(point, start, end) < _ON
        )
        return sorted({round(share, 4) for share in shares if 0.001 < share < 0.999})

    def _length(self, note: Note, start: complex, end: complex) -> None:
        self._need(note, start, end)
        normal = unit(end - start) * 1j
        heights = [dot(point - start, normal) for point in self._outline]
        if sum(heights) > 0 if max(map(abs, heights), default=0) > 1 else normal.imag < 0:
            normal, heights = -normal, [-height for height in heights]
        between = [
            name
            for name, point in self.at.items()
            if distance_to_segment(point, start, end) < _ON and point not in (start, end)
        ]
        text = note.text
        if between and max(heights, default=0) < 14:
            start, end = self._dimension(start, end, normal, lettered=bool(self.lettered & {*between}))
        elif (
            between
            and note.part.type == "length"
            and self.lettered >= {*note.part.points}
            and "=" not in text
        ):
            text = f"{spelled(note.part.points)} = {text}"
        self._write(note, partial(labels.beside_line, line=[start, end], side=normal), text)

    def _dimension(self, start: complex, end: complex, normal: complex, *, lettered: bool) -> Segment:
        """A length that spans other points is written on a double arrow, outside the lengths of its parts."""
        parts = [
            ends for ends in self._lengths if all(distance_to_segment(p, start, end) < _ON for p in ends)
        ]
        size = self.pen.style.label_size
        room = size * (1 + 2.6 * abs(normal.real)) * (len(parts) > 1)
        offset = normal * (14 + max(room, size * lettered) + 4 * len(parts))
        first, last, colour = start + offset, end + offset, self.pen.style.line
        for tip in (first, last):
            self.pen.arrow([(first + last) / 2, tip], colour, weight=0.7)
            self.pen.line([tip - normal * 5, tip + normal * 5], colour, weight=0.7)
        return first, last

    def _alike(self, note: Note, mark: str, segments: list[Segment]) -> None:
        self._counts[mark] += 1
        for start, end in segments:
            self._need(note, start, end)
            if dot(end - start, 1 + 0.5j) < 0:
                start, end = end, start
            stops = [0, *self._stops(start, end), 1]
            first, last = max(pairwise(stops), key=lambda part: round(part[1] - part[0], 2))
            share = first + (last - first) * (0.5 + 0.17 * min(self._marked.count((start, end)), 2))
            self._marked.append((start, end))
            draw = self.pen.ticks if mark == "ticks" else self.pen.chevrons
            draw(start, end, self._counts[mark], self._colour(note), share)

    def _perpendicular(self, note: Note, a: complex, b: complex, c: complex, d: complex) -> None:
        if (vertex := meeting(a, b, c, d)) is None or min(abs(vertex - end) for end in (a, b, c, d)) > 400:
            return
        arms = []
        for ends in ((a, b), (c, d)):
            near, far = sorted(ends, key=lambda end: round(abs(end - vertex)))
            self._need(note, near, far)
            self._need(note, vertex, near)
            arms.append(far - vertex)
        self.pen.square(vertex, arms[0], arms[1], self._colour(note))

    def _angle(self, note: Note, first: complex, vertex: complex, last: complex, rings: int = 1) -> None:
        self._need(note, vertex, first)
        self._need(note, vertex, last)
        part = note.part
        if isinstance(part, Fact) and part.number == 90 and not part.label:
            self.pen.square(vertex, first - vertex, last - vertex, self._colour(note))
            return
        reflex = part.number > 180 if isinstance(part, Fact) else part.reflex
        room = min(abs(first - vertex), abs(last - vertex))
        self._arcs.append(
            _Arc(note, vertex, first - vertex, turned(first, vertex, last, reflex=reflex), room, rings)
        )

    def _bearing(self, note: Note, start: complex, end: complex) -> None:
        self._need(note, start, end)
        part, style = note.part, self.pen.style
        way = heading(COMPASS[part.start])
        if (start, part.start) not in self._norths:
            self._norths.add((start, part.start))
            tip = start + way * (58 if style.narrow else 76)
            self.pen.arrow([start, tip], style.line, weight=0.9)
            letter = Words(style.language)(f"mark_{part.start}")
            self.pen.wish(
                note.key, letter, style.muted, partial(labels.round_point, point=tip, way=way), rank=0
            )
        degrees = math.degrees(math.atan2(cross(way, end - start), dot(way, end - start)))
        degrees = round(degrees * part.way, 6) % 360 * part.way
        self._arcs.append(_Arc(note, start, way, degrees, min(abs(end - start), 90)))

    def _draw_arcs(self) -> None:
        """An arc that holds another is drawn outside it, and neighbours differ so as not to look like one."""
        drawn: list[tuple[_Arc, float]] = []
        for each in sorted(self._arcs, key=lambda each: abs(each.degrees)):
            radius = max(min(18 + 520 / max(abs(each.degrees), 18), each.room * 0.42), 10)
            for other, taken in drawn:
                if each.overlaps(other):
                    radius = max(radius, taken + 10 + 2.2 * self.pen.style.label_size * bool(other.note.text))
                elif other.vertex == each.vertex and abs(radius - taken) < 4:
                    radius = taken - 5
            colour = self._colour(each.note)
            with self.pen.sheet.element(each.note.key):
                for _ in range(each.rings):
                    self.pen.angle(each.vertex, each.arm, each.degrees, radius, colour)
                    radius += 4
            drawn.append((each, radius - 4))
            places = partial(
                labels.within_angle, vertex=each.vertex, arm=each.arm, degrees=each.degrees, radius=radius - 4
            )
            self._write(each.note, places, rank=0)
