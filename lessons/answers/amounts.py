"""The amounts that a text states, each worked out to a number. Nothing is evaluated as code."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

# Each unit's dimension, and its size in that dimension's base unit.
_UNITS = {
    name: (dimension, size)
    for dimension, size, names in [
        ("", 0.01, "%"),
        ("angle", 1, "° degree degrees deg"),
        ("length", 0.001, "mm millimetres millimeters"),
        ("length", 0.01, "cm centimetres centimeters"),
        ("length", 1, "m metre metres meter meters"),
        ("length", 1000, "km kilometres kilometers"),
        ("length", 0.0254, "inch inches"),
        ("length", 0.3048, "ft foot feet"),
        ("length", 1609.344, "mile miles"),
        ("mass", 1, "g gram grams"),
        ("mass", 1000, "kg kilograms"),
        ("volume", 0.001, "ml millilitres milliliters"),
        ("volume", 1, "litre litres liter liters"),
        ("time", 1, "sec second seconds"),
        ("time", 60, "min minute minutes"),
        ("time", 3600, "hr hour hours"),
    ]
    for name in names.split()
}
_TOKEN = re.compile(
    r"(?P<gap> ?)(?:(?P<mixed>\d{1,9} \d{1,9}/\d{1,9}(?![\d.]))|(?P<number>\d*\.\d+|\d+)"
    r"|(?P<word>[a-z]{2,})|(?P<other>\S))"
)
_POWER_OF_UNIT = re.compile(r"\^\(?([23])\)?")
_DEEPEST = 12


@dataclass(frozen=True)
class Amount:
    value: float
    unit: tuple[str, float] | None = None
    # How many decimal places it was written to, if it is a bare number.
    places: int | None = None
    # It has letters, which stand for fixed, unrelated numbers: so equal expressions have equal values.
    algebraic: bool = False
    # The terms of a sum, which a reader also sees.
    terms: tuple["Amount", ...] = ()
    span: tuple[int, int] = (0, 0)


class _NoAmount(Exception):
    pass


def amounts_in(text: str) -> Iterator[Amount]:
    """`text` is in plain notation. A letter on its own is a name, not an amount."""
    reader = _Reader(text)
    while reader.at < len(reader.tokens):
        start = reader.at
        try:
            amount = reader.amount()
        except (_NoAmount, ArithmeticError, ValueError):
            reader.at = start + 1
            continue
        if math.isfinite(amount.value) and not (amount.algebraic and reader.at == start + 1):
            yield amount


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))
        self.at = 0
        self.letters = 0

    def amount(self) -> Amount:
        start = self.at
        terms = self._terms(0)
        begins = self.tokens[start].end("gap")
        bare = re.fullmatch(r"[-+]? ?\d*\.?(\d*)", self.text[begins : self.tokens[self.at - 1].end()])
        unit = self._unit()
        return Amount(
            value=sum(term.value for term in terms),
            unit=unit,
            places=len(bare[1]) if bare else None,
            algebraic=any(term.algebraic for term in terms),
            terms=tuple(terms) if len(terms) > 1 else (),
            span=(begins, self.tokens[self.at - 1].end()),
        )

    def _peek(self) -> str:
        return self.tokens[self.at][0].strip() if self.at < len(self.tokens) else ""

    def _unit(self) -> tuple[str, float] | None:
        if self._peek() not in _UNITS:
            return None
        dimension, size = _UNITS[self._peek()]
        end = self.tokens[self.at].end()
        if raised := _POWER_OF_UNIT.match(self.text, end):
            dimension, size, end = dimension + raised[1], size ** int(raised[1]), raised.end()
        while self.at < len(self.tokens) and self.tokens[self.at].end() <= end:
            self.at += 1
        return dimension, size

    def _terms(self, depth: int) -> list[Amount]:
        terms: list[Amount] = []
        while not terms or self._peek() in ("+", "-"):
            before, letters = self.at, self.letters
            try:
                value = self._product(depth)
            except _NoAmount:
                if not terms:
                    raise
                self.at = before
                break
            terms.append(Amount(value, algebraic=self.letters > letters))
        return terms

    def _product(self, depth: int) -> float:
        value = self._signed(depth)
        while token := self._peek():
            before = self.at
            glued = not self.tokens[self.at]["gap"] and token not in _UNITS and _is_letter(token)
            bracket = token == "(" and not self.tokens[self.at]["gap"]
            if token in ("*", "/"):
                self.at += 1
            elif not (glued or bracket or token in ("π", "√")):
                break
            try:
                factor = self._signed(depth)
            except _NoAmount:
                self.at = before
                break
            value = value / factor if token == "/" else value * factor
        return value

    def _signed(self, depth: int) -> float:
        if depth > _DEEPEST:
            raise _NoAmount
        if (sign := self._peek()) in ("+", "-"):
            self.at += 1
            return (-1 if sign == "-" else 1) * self._signed(depth + 1)
        value = self._atom(depth)
        if self._peek() == "^":
            self.at += 1
            return math.pow(value, self._signed(depth + 1))
        return value

    def _atom(self, depth: int) -> float:
        if not (text := self._peek()) or depth > _DEEPEST:
            raise _NoAmount
        token = self.tokens[self.at]
        self.at += 1
        if token["mixed"]:
            whole, top, bottom = map(int, re.split("[ /]", text))
            return whole + top / bottom
        if token["number"]:
            return float(text)
        if text == "π":
            return math.pi
        if text == "√":
            return math.sqrt(self._atom(depth + 1))
        if _is_letter(text):
            self.letters += 1
            return 1 + math.log(ord(text) - 95.3) / 1.7
        if text == "(":
            value = sum(term.value for term in self._terms(depth + 1))
            if self._peek() == ")":
                self.at += 1
                return value
        raise _NoAmount


def _is_letter(token: str) -> bool:
    return len(token) == 1 and "a" <= token <= "z"
