"""Unicode's bidirectional algorithm for one line, without explicit embeddings. python-bidi is LGPL."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

# One letter for each class of character, so that the rules can be written as substitutions.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "2", "ES": "+", "ET": "%", "CS": ",", "NSM": "m"}
_WEAK_RULES = [
    (r"([^m])m+", lambda found: found[1] * len(found[0])),
    (r"A[^LR]*", lambda found: found[0].replace("1", "2").replace("A", "R")),
    (r"(?<=1)[+,](?=1)", lambda _: "1"),
    (r"(?<=2),(?=2)", lambda _: "2"),
    (r"%+(?=1)|(?<=1)%+", lambda found: "1" * len(found[0])),
    (r"[+,%]", lambda _: "."),
    (r"L[^R]*", lambda found: found[0].replace("1", "L")),
]
_OPENERS = {")": "(", "]": "[", "}": "{", "）": "（"}
_AS_STRONG = str.maketrans("12", "RR")


def levels_of(line: str, *, right_to_left: bool) -> list[int]:
    """Each character's depth of embedding. At an odd one, text runs from right to left."""
    base = "R" if right_to_left else "L"
    classes = base + "".join(_CLASSES.get(unicodedata.bidirectional(each), ".") for each in line)
    for pattern, replacement in _WEAK_RULES:
        classes = re.sub(pattern, replacement, classes)
    strong = _with_brackets(" " + line, classes.translate(_AS_STRONG)) + base
    strong = re.sub(
        r"(?<=(.))\.+(?=(.))",
        lambda found: (found[1] if found[1] == found[2] else base) * len(found[0]),
        strong,
    )
    return [
        2 if kind in "12" else 1 if side == "R" else 2 * right_to_left
        for kind, side in zip(classes[1:], strong[1:], strict=False)
    ]


def _with_brackets(line: str, strong: str) -> str:
    """Both of a pair of brackets take one direction."""
    base, sides = strong[0], list(strong)
    waiting: list[int] = []
    pairs = []
    for n, character in enumerate(line):
        if character in _OPENERS.values():
            waiting.append(n)
        elif waiting and line[waiting[-1]] == _OPENERS.get(character):
            pairs.append((waiting.pop(), n))
    for start, end in sorted(pairs):
        if inside := set(sides[start:end]) - {"."}:
            before = next(side for side in reversed(sides[:start]) if side != ".")
            sides[start] = sides[end] = base if base in inside else before
    return "".join(sides)


def visual_order(levels: Sequence[int]) -> list[int]:
    """The numbers of stretches at these levels, from left to right."""
    order = list(range(len(levels)))
    for depth in (2, 1):
        groups = groupby(order, key=lambda n: levels[n] >= depth)
        order = [n for deep, group in groups for n in (reversed(list(group)) if deep else group)]
    return order
