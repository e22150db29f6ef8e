"""A triangle whose sides and angles the text gives, if they are enough to settle its shape."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from lessons.errors import PictusError
from visuals.figures.constructions.amounts import value_of
from visuals.rules.stated.notation import NUMBER, plainly, says

_UNITS = {
    "mm": "mm|millimet(?:re|er)s?",
    "cm": "cm|centimet(?:re|er)s?",
    "km": "km|kilomet(?:re|er)s?",
    "m": "m|met(?:re|er)s?",
    "ft": "ft|foot|feet",
    "in": r"inch(?:es)?|in(?=[.,]| and\b)",
    "yd": "yd|yards?",
    "mi": "mi|miles?",
    "": "units?",
}
_UNIT = "|".join(_UNITS.values())
# A value ends where the sentence goes on, so that “3” is never read out of “3x”, “3 + y” or “3 times BC”.
_ENDS = r"(?= ?[,.;:?)](?!\d)| ?$| (?:and|so|then|while|but|with|long|in length|find|what)\b)"
_STARTS = (
    r"(?:^|(?<=[,.;:(] )|(?<=[,.;:(])|(?<=[a-zA-Z]{2} )(?<!sin )(?<!cos )(?<!tan )(?<!plus )(?<!minus ))"
)
_SCALED = re.compile(
    r"(?:twice|half|times|third|sum|difference|product|exterior|complement|supplement)\b[^,.]{0,24}$"
)
_LENGTH = rf"({NUMBER})[ -]?({_UNIT})?"
_SIDE = re.compile(rf"{_STARTS}((?:[A-Z]{{2}} ?= ?)+|[A-Z]{{2}} (?:is|measures|has length) ){_LENGTH}{_ENDS}")
_ANGLE = re.compile(rf"{_STARTS}((?:∠[A-Z]{{1,3}} ?= ?)+|∠[A-Z]{{1,3}} (?:is|measures) )({NUMBER}) ?°{_ENDS}")
_RIGHT = re.compile(
    r"right[- ]angled? (?:is )?at (?:vertex )?([A-Z])\b|∠([A-Z]{1,3}) is (?:a|the) right angle"
)
_ASKED = re.compile(
    r"(?i:find|calculate|work out|what is|how long is) (?:the \w+ of )?(?:side )?(∠?[A-Z]{1,3})[.?]"
)
_MORE_THAN_A_TRIANGLE = (
    r"circle|inscribed|similar|congruent|not\b|cannot|impossible|sphere|prism|pyramid|triangles"
)

Fact = dict[str, Any]


def triangles(source: str, question: bool) -> Iterator[dict[str, Any]]:
    text = plainly(source)
    if not says(text, "triangle|ladder") or says(text, _MORE_THAN_A_TRIANGLE):
        return
    try:
        readings = [*_named(text), *_unnamed(text), *_ladder(text)]
    except PictusError:
        return
    for fields in readings:
        units = {fact.pop("unit") for fact in fields["facts"] if "unit" in fact} - {""}
        if len(units) < 2:
            yield {"kind": "geometry", **fields, "unit": "".join(units), "notToScale": question}


def _length(points: str, value: str, unit: str | None) -> Fact:
    short = next(
        (name for name, spellings in _UNITS.items() if re.fullmatch(spellings, f"{unit}")), unit or ""
    )
    return {"type": "length", "points": list(points), "value": value, "unit": short}


def _angle(points: str, value: str) -> Fact:
    return {"type": "angle", "points": list(points), "value": value}


def _named(text: str) -> Iterator[dict[str, Any]]:
    names = re.findall(r"[Tt]riangle ([A-Z]{3})\b(?!')", text) + re.findall(
        r"\b([A-Z]{3}) is an? [\w -]{0,16}triangle", text
    )
    mentioned = {letter for word in re.findall(r"\b[A-Z]{2,3}\b|\b[B-HJ-Z]\b", text) for letter in word}
    if not names or len({*names[0]}) != 3 or mentioned != {*names[0]}:
        return
    name = names[0]
    facts = _facts(text, name)
    if facts is None:
        return
    given = {_subject(fact) for fact in facts}
    asked = [
        {"type": "angle", "points": list(_arms(each[1:], name))}
        if "∠" in each
        else {"type": "length", "points": list(each)}
        for each in _ASKED.findall(text)
        if len(each) == 2 or (len(each) == 4 and "∠" in each)
    ]
    sought = {_subject(each): each for each in asked if _subject(each) not in given}
    unknowns = [each | {"label": letter} for each, letter in zip(sought.values(), "xyz", strict=False)]
    shapes = [{"type": "polygon", "points": list(name)}]
    shared = {"title": f"Triangle {name}", "shapes": shapes, "unknowns": unknowns}
    # A rounded result disagrees a little with the facts before it, so it is left out at the second try.
    for some in [facts, facts[:3]] if len(facts) > 3 else [facts]:
        if _settles(some):
            yield {**shared, "facts": [dict(fact) for fact in some]}


def _facts(text: str, name: str) -> list[Fact] | None:
    """In the text's order. None if a side or an angle is given two values."""
    found: list[tuple[int, Fact]] = []
    for each in _SIDE.finditer(text):
        found += [(each.start(), _length(side, each[2], each[3])) for side in re.findall("[A-Z]{2}", each[1])]
    for each in _ANGLE.finditer(text):
        found += [(each.start(), _angle(_arms(at, name), each[2])) for at in re.findall("[A-Z]+", each[1])]
    found += [(each.start(), _angle(_arms(each[1] or each[2], name), "90")) for each in _RIGHT.finditer(text)]
    facts: dict[str, Fact] = {}
    for start, fact in sorted(found, key=lambda each: each[0]):
        if _SCALED.search(text[max(0, start - 40) : start]) or len({*fact["points"]}) != len(fact["points"]):
            return None
        if facts.setdefault(_subject(fact), fact)["value"] != fact["value"]:
            return None
    return list(facts.values())


def _arms(angle: str, triangle: str) -> str:
    """“∠B” is “∠ABC”."""
    return angle if len(angle) == 3 else angle[0].join(triangle.replace(angle[0], ""))


def _subject(fact: Fact) -> str:
    return str(fact["points"][1]) if fact["type"] == "angle" else "".join(sorted(fact["points"]))


def _settles(facts: list[Fact]) -> bool:
    """Two sides and an angle that is not between them may make two triangles."""
    lengths = {_subject(fact): value_of(fact["value"]) for fact in facts if fact["type"] == "length"}
    angles = [_subject(fact) for fact in facts if fact["type"] == "angle"]
    if len(lengths) == 3 or len(angles) > 1:
        return True
    if len(lengths) < 2 or not angles:
        return False
    opposite = [length for side, length in lengths.items() if angles[0] not in side]
    return not opposite or opposite[0] == max(lengths.values())


def _unnamed(text: str) -> Iterator[dict[str, Any]]:
    if re.search(r"\b[A-Z]{2,3}\b", text) or len(re.findall("(?i)triangle (?:with|has|whose)", text)) != 1:
        return
    of = r" (?:of |are |is |measuring |measure )?(?:lengths? )?"
    facts = []
    if found := re.search(rf"(?:sides|side lengths){of}{_LENGTH}, {_LENGTH},? and {_LENGTH}{_ENDS}", text):
        sides = enumerate(map("".join, combinations("ABC", 2)))
        facts = [_length(side, found[2 * n + 1], found[2 * n + 2]) for n, side in sides]
    elif says(text, "right(?:[- ]angled)? triangle"):
        legs = re.search(rf"(?:legs|shorter sides){of}{_LENGTH} and {_LENGTH}{_ENDS}", text)
        leg = re.search(rf"(?:one|a) leg{of}{_LENGTH}{_ENDS}", text)
        hypotenuse = re.search(rf"hypotenuse{of}{_LENGTH}{_ENDS}", text)
        facts = [_length("AB", legs[1], legs[2]), _length("BC", legs[3], legs[4])] if legs else []
        facts += [_length(side, *each.groups()) for side, each in (("AB", leg), ("AC", hypotenuse)) if each]
        facts = [*facts, _angle("ABC", "90")] if len(facts) > 1 else []
    if facts:
        shapes = [{"type": "polygon", "points": list("ABC")}]
        yield {"title": "The triangle", "shapes": shapes, "facts": facts, "lettered": False}


def _ladder(text: str) -> Iterator[dict[str, Any]]:
    """Its foot is F, its top T, and the bottom of the wall W."""
    if not (says(text, "ladder") and says(text, "against|wall")) or says(
        text, "slid|slip|mov|pull|push|ladders|fence"
    ):
        return
    size, wall = rf"({NUMBER})[ -]?({_UNIT})\b", "(?:wall|building|house)"
    patterns = {
        "FT": rf"{size}[ -](?:long )?ladder|ladder,? (?:is |of length |that is )?{size}(?= long| lean| rest)",
        "FW": rf"{size} (?:away |out )?from (?:the (?:base|foot|bottom) of )?(?:the|a) {wall}",
        "WT": rf"(?:reach\w*|top \w+) {size} (?:up|above the ground)",
    }
    found = {side: each for side, pattern in patterns.items() if (each := re.search(pattern, text))}
    if len(found) < 2 or len(re.findall(size, text)) != len(found):
        return
    facts = [_length(side, *filter(None, each.groups())) for side, each in found.items()]
    facts += [_angle("FWT", "90"), {"type": "horizontal", "points": ["F", "W"], "show": False}]
    facts += [{"type": "above", "points": ["T", "W"], "show": False}]
    asks = {"FT": "how long", "FW": "how far (?:away|from|is)", "WT": "how (?:far up|high)"}
    yield {
        "title": "A ladder against a wall",
        "shapes": [
            {"type": "surface", "points": ["F", "W"], "label": "ground"},
            {"type": "surface", "points": ["W", "T"], "label": "wall"},
            {"type": "segment", "points": ["F", "T"], "line": "accent", "label": "ladder"},
        ],
        "facts": facts,
        "unknowns": [
            {"type": "length", "points": list(side), "label": "h" if side == "WT" else "x"}
            for side, words in asks.items()
            if side not in found and says(text, words)
        ],
        "lettered": False,
    }
