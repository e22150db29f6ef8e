"""One spelling for the notation that TeX and plain text write in several ways."""

import re

NUMBER = r"(?:\d*\\sqrt\{\d+\}|\d*√\d+|\\frac\{\d+\}\{\d+\}|\d+/\d+|\d+(?:\.\d+)?)"

_SPELLINGS = [
    (r"\\left|\\right|\\[()\[\]!]|[$*]", ""),
    (r"\\(?:overline|text|mathrm|mathbf|operatorname)\{([^{}]*)\}", r"\1"),
    (r"\\[,; ]|~(?=\w)", " "),
    (r"\\[dt]frac", r"\\frac"),
    (r"\^\{?\\circ\}?|\\degree| degrees?\b|º", "°"),
    (r"(?:\\triangle|\\Delta|[△Δ∆])\s*(?=[A-Z]{3}\b)", "triangle "),
    (r"\bm?\\angle\s*|\\angle\s*|m?∠\s*|\b[Aa]ngle\s+(?=(?:[A-Z]|[A-Z]{3})\b)", "∠"),
    (r"\\langle|〈", "⟨"),
    (r"\\rangle|〉", "⟩"),
    (r"_\{(\d)\}", r"_\1"),
    (r"[′’]", "'"),
    (r"[−–]", "-"),
    (r"\s+", " "),
]


def plainly(text: str) -> str:
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text


def says(text: str, words: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z])(?:{words})", text))
