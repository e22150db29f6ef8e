"""Builds a random figure from real coordinates, states its facts, and checks a solution with its own sums."""

import cmath
import math
import string
from itertools import combinations


def cross(a, b):
    return a.real * b.imag - a.imag * b.real


def share(point, start, end):
    return (point - start) / (end - start)


def ring(p):
    return list(zip(p, p[1:] + p[:1], strict=True))


def sine(a, b):
    return cross(a, b) / abs(a * b)


MEASURES = {
    "length": lambda a, b: abs(b - a),
    "angle": lambda a, b, c: abs(math.degrees(cmath.phase((a - b) / (c - b)))),
    "bearing": lambda a, b: (90 - math.degrees(cmath.phase(b - a))) % 360,
    "area": lambda *p: abs(sum(cross(a, b) for a, b in ring(p))) / 2,
}
MISSES = {
    "midpoint": lambda m, a, b: abs(share(m, a, b) - 0.5),
    "on_line": lambda p, a, b: abs(share(p, a, b).imag),
    "on_segment": lambda p, a, b: abs(share(p, a, b).imag) + (not 0 < share(p, a, b).real < 1),
    "parallel": lambda a, b, c, d: abs(sine(b - a, d - c)),
    "perpendicular": lambda a, b, c, d: abs(sine(b - a, (d - c) * 1j)),
    "equal": lambda a, b, c, d: abs(abs((b - a) / (d - c)) - 1),
    "horizontal": lambda a, b: abs(sine(b - a, 1)),
    "vertical": lambda a, b: abs(sine(b - a, 1j)),
    "on_circle": lambda p, o, a: abs(abs(share(p, o, a)) - 1),
    "tangent": lambda p, t, o: abs(sine(p - t, (o - t) * 1j)),
    "round_circle": lambda o, *p: max(abs(abs(share(q, o, p[0])) - 1) for q in p) + is_crossed(p),
}


def is_crossed(corners):
    return any(
        sine(b - a, c - a) * sine(b - a, d - a) < -1e-12 and sine(d - c, a - c) * sine(d - c, b - c) < -1e-12
        for (a, b), (c, d) in combinations(ring(corners), 2)
        if len({a, b, c, d}) == 4
    )


def faults(figure, coordinates):
    """What is wrong with a solution: a fact missed by over 1e-6, coincident points, a crossed polygon."""
    at = {name: complex(*point) for name, point in coordinates.items()}
    gaps = [abs(a - b) for a, b in combinations(at.values(), 2)]
    found = ["coincident points"] * (min(gaps) < max(gaps) * 1e-4)
    for shape in figure["shapes"]:
        if shape["type"] == "polygon" and is_crossed([at[name] for name in shape["points"]]):
            found.append(shape)
    for fact in figure["facts"]:
        p = [at[name] for name in fact["points"]]
        if fact["type"] in MISSES:
            miss = MISSES[fact["type"]](*p)
        elif fact["type"] in ("angle", "bearing"):
            miss = abs(math.remainder(MEASURES[fact["type"]](*p) - fact["value"], 360))
        else:
            miss = abs(MEASURES[fact["type"]](*p) / fact["value"] - 1)
        found += [fact] * (miss > 1e-6)
    return found


class Construction:
    """A polygon or a circle, up to five more points made from it, and then some of its measurements."""

    def __init__(self, random):
        self.random = random
        self.at, self.shapes, self.facts, self.lines = {}, [], [], []
        self.scale = 10 ** random.uniform(-1, 3)
        self.circle = random.random() < 0.3
        self._begin(random.choice((3, 3, 4, 4, 5, 6)))
        steps = [
            self._midpoint,
            self._on_side,
            self._foot,
            self._crossing,
            self._parallel,
            self._square,
            self._leg,
        ]
        for _ in range(random.randint(0, 5)):
            random.choice(steps + [self._tangent, self._on_circle] * self.circle)(
                *random.sample(self.lines, 2)
            )
        for _ in range(random.randint(0, 2 * len(self.at))):
            self._measure()
        random.shuffle(self.facts)

    @property
    def figure(self):
        return {"kind": "geometry", "shapes": self.shapes, "facts": self.facts}

    def _begin(self, count):
        random = self.random
        turns = [(n + random.uniform(-0.35, 0.35)) * math.tau / count for n in range(count)]
        corners = [cmath.rect(1 if self.circle else random.uniform(0.5, 1.3), turn) for turn in turns]
        level = random.choice((None, "horizontal", "vertical"))
        side = (corners[1] - corners[0]) / abs(corners[1] - corners[0])
        turn = {"horizontal": 1 / side, "vertical": 1j / side}.get(level, cmath.rect(1, random.uniform(0, 6)))
        self.corners = list(string.ascii_uppercase[:count])
        self.at = {
            name: corner * turn * self.scale for name, corner in zip(self.corners, corners, strict=True)
        }
        self.shapes.append({"type": "polygon", "points": self.corners})
        self.lines += ring(self.corners)
        if level:
            self._state(level, "AB")
        if self.circle:
            self.at["O"] = 0j
            self.shapes.append({"type": "circle", "points": ["O", "A"]})
            self._state("round_circle", ["O", *self.corners])

    def _state(self, kind, names):
        fact = {"type": kind, "points": list(names)}
        if kind in MEASURES:
            fact["value"] = MEASURES[kind](*(self.at[name] for name in names))
        if fact not in self.facts and (kind != "angle" or 3 < fact["value"] < 177):
            self.facts.append(fact)

    def _add(self, point, facts, joined=None):
        """`*` in a fact is the new point. One that no teacher could letter is left out."""
        if abs(point) > 3 * self.scale or any(abs(point - old) < self.scale / 12 for old in self.at.values()):
            return
        name = next(letter for letter in "PQRSTUVW" if letter not in self.at)
        self.at[name] = point
        for kind, names in facts:
            self._state(kind, [name if each == "*" else each for each in names])
        if joined:
            self.shapes.append({"type": "segment", "points": [joined, name]})
            self.lines.append((joined, name))

    def _ends(self, line):
        return self.at[line[0]], self.at[line[1]]

    def _midpoint(self, line, other):
        self._add(sum(self._ends(line)) / 2, [("midpoint", ["*", *line])], other[0])

    def _on_side(self, line, other):
        a, b = self._ends(line)
        self._add(a + (b - a) * self.random.uniform(0.1, 0.9), [("on_segment", ["*", *line])], other[0])

    def _on(self, point, line):
        return "on_segment" if 0.01 < share(point, *self._ends(line)).real < 0.99 else "on_line", ["*", *line]

    def _foot(self, line, other):
        a, b = self._ends(line)
        foot = a + (b - a) * share(self.at[other[0]], a, b).real
        self._add(foot, [self._on(foot, line), ("perpendicular", [other[0], "*", *line])], other[0])

    def _crossing(self, line, other):
        (a, b), (c, d) = self._ends(line), self._ends(other)
        if abs(sine(b - a, d - c)) > 0.15:
            point = a + (b - a) * cross(c - a, d - c) / cross(b - a, d - c)
            self._add(point, [self._on(point, line), self._on(point, other)])

    def _parallel(self, line, other):
        a, b = self._ends(line)
        point = self.at[other[0]] + (b - a) * self.random.uniform(-1, 1)
        self._add(point, [("parallel", [other[0], "*", *line])], other[0])

    def _square(self, line, _):
        a, b = self._ends(line)
        facts = [(kind, [line[0], "*", *line]) for kind in ("perpendicular", "equal")]
        self._add(a + (b - a) * -1j, facts, line[0])

    def _leg(self, line, _):
        point = self.at[line[1]] + cmath.rect(
            self.scale * self.random.uniform(0.3, 1.5), self.random.uniform(0, 6)
        )
        self._add(point, [("bearing", [line[1], "*"]), ("length", [line[1], "*"])], line[1])

    def _tangent(self, *_):
        corner = self.random.choice(self.corners)
        self._add(
            self.at[corner] * (1 + 1j * self.random.uniform(0.4, 2)),
            [("tangent", ["*", corner, "O"])],
            corner,
        )

    def _on_circle(self, line, _):
        self._add(cmath.rect(self.scale, self.random.uniform(0, 6)), [("on_circle", "*OA")], line[0])

    def _measure(self):
        kind = self.random.choice(("length", "length", "length", "angle", "angle", "area"))
        corners = [(a, b) for a, b in combinations(self.lines, 2) if len({*a} & {*b}) == 1]
        first, second = self.random.choice(corners)
        (vertex,) = {*first} & {*second}
        angle = [*({*first} - {vertex}), vertex, *({*second} - {vertex})]
        self._state(
            kind, {"length": self.random.choice(self.lines), "angle": angle, "area": self.corners}[kind]
        )
