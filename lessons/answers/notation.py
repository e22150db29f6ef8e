"""Maths as people type it (TeX, Unicode, words) rewritten in one plain notation."""

import re
import unicodedata

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split())
}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_NUMBER_WORD = re.compile(
    rf"\b(?:({_TENS.replace(' ', '|')})[- ]({'|'.join(_SMALL.split()[1:10])})|({'|'.join(_WORDS)}))\b"
)
_PART_WORD = re.compile(rf"\b(?:(\d|an?)[- ]({'|'.join(_PARTS)})s?|half)\b")
_SIGNS = str.maketrans("−–—‐‑×·∙÷⁄∕٫٬،٪{}⟨⟩〈〉", "-----***///.,,%()()()")
_COMMANDS = {
    "pi": "π", "sqrt": "√", "cdot": "*", "times": "*", "div": "/", "circ": "°", "degree": "°",
    "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "pm": "±", "approx": "=",
    "langle": "(", "rangle": ")", "infty": "∞",
    **dict.fromkeys(["left", "right", "displaystyle"], ""),
}  # fmt: skip
_ARGUMENT = r"\s*(?:\{([^{}]*)\}|(\w))"
_FRACTION = re.compile(rf"(?<!\d)(\d*)\s*\\[dt]?frac{_ARGUMENT}{_ARGUMENT}")
_ROOT = re.compile(rf"\\sqrt(?:\[(\d)\])?{_ARGUMENT}")
_WRAPPER = re.compile(r"\\(?:text\w*|math\w+|mbox|boxed|operatorname)\s*\{([^{}]*)\}")
# A matrix or a column vector reads as a point does: its entries, in order.
_MATRIX = re.compile(r"\\begin\{[pbB]?matrix\}(.{1,2000}?)\\end\{[pbB]?matrix\}", re.DOTALL)
_CELL_BREAK = r"&|\\\\"
_DEEPEST = 8


def plain(text: str, *, number_words: bool = True) -> str:
    """In lower case, with ASCII digits, `a/b`, `√(a)`, `a^b` and `π`."""
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹]+", lambda raised: f"^({raised[0]})", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text)
    text = "".join(
        str(unicodedata.decimal(c)) if c.isdecimal() else c for c in text if unicodedata.category(c) != "Cf"
    )
    text = _MATRIX.sub(lambda found: f"({re.sub(_CELL_BREAK, ';', found[1])})", text)
    text = re.sub(r"\\[,!;: ]|\\[()\[\]]|\\?\$|\*\*", "", text).replace("{,}", ",").replace("\\%", "%")
    for _ in range(_DEEPEST):
        text = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", _WRAPPER.sub(r" \1", text))
        text = _FRACTION.sub(_fraction, _ROOT.sub(_root, text))
    text = re.sub(r"\\([a-zA-Z]+)", lambda command: _COMMANDS.get(command[1], f" {command[1]} "), text)
    text = re.sub(r"\^\(?°\)?", "°", text.replace("\\", "").translate(_SIGNS).casefold())
    text = re.sub(r"(?<![^\W\d])pi\b", "π", text).replace("sqrt", "√")
    text = re.sub(r"\s*\bper ?cent\b", "%", text)
    if number_words:
        text = _NUMBER_WORD.sub(lambda found: str(sum(_WORDS[w] for w in found.groups() if w)), text)
        text = _PART_WORD.sub(_part, text)
        text = re.sub(r"\b(?:minus|negative) (?=\d)", "-", text)
    return " ".join(text.split())


def _fraction(found: re.Match[str]) -> str:
    whole, top, bottom = found[1], found[2] or found[3] or "", found[4] or found[5] or ""
    if whole and top.isdecimal() and bottom.isdecimal():
        return f"{whole} {top}/{bottom}"
    return f"{whole or ' '}(({top})/({bottom}))"


def _root(found: re.Match[str]) -> str:
    inside = found[2] or found[3] or ""
    return f"(({inside})^(1/{found[1]}))" if found[1] else f"√({inside})"


def _part(found: re.Match[str]) -> str:
    count = found[1] if found[1] and found[1].isdecimal() else "1"
    return f"{count}/{_PARTS[found[2] or 'half']}"
