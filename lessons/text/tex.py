"""Respells TeX as authors write it into the part that latex2mathml reads correctly."""

import re
from collections.abc import Callable

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([A-Za-z]+)(\*?)\}")
ENVIRONMENTS = {
    **dict.fromkeys(["align", "aligned", "alignat", "alignedat", "eqnarray", "flalign"], "align*"),
    **dict.fromkeys(["gather", "gathered", "multline", "multlined"], "matrix"),
    **dict.fromkeys(["equation", "displaymath", "math", "subequations"], ""),
    "dcases": "cases",
    "tabular": "array",
}
LAYOUT_ONLY = re.compile(
    r"\\(?:label|require|vspace\*?)\s*\{[^{}]*\}|\\(?:nonumber|notag|protect|ensuremath|centering)(?![A-Za-z])"
    r"|(?<=\\\\)\[-?[\d.]+ ?[a-z]{2}\]|(?<=\\begin\{alignat\})\{\d\}|(?<=\\begin\{alignedat\})\{\d\}"
    r"|(?<![\\\d])%[^\n]*\n"
)
SYNONYMS = {
    r"\nicefrac": r"\frac",
    r"\sfrac": r"\frac",
    r"\mathbbm": r"\mathbb",
    r"\mathds": r"\mathbb",
    r"\R": r"\mathbb{R}",
    r"\N": r"\mathbb{N}",
    r"\Z": r"\mathbb{Z}",
    r"\argmax": r"\operatorname*{argmax}",
    r"\argmin": r"\operatorname*{argmin}",
    r"\newline": "\\\\",
    "%": r"\%",
}
TEXT_COMMAND = re.compile(r"\\(text(?:bf|it|tt|sf)?|textrm|textnormal|textsc|textup|emph|mbox|hbox)\s*(?=\{)")
CHEMISTRY = re.compile(r"\\(ce|pu)\s*(?=\{)")
CHEMICAL_PART = re.compile(
    r"(?P<arrow><=>|<->|->|<-)|(?P<name>[A-Za-z]+)|(?<=[A-Za-z)\]])(?P<count>\d+)"
    r"|(?:\^|(?<=[A-Za-z\d)\]])(?=[+-](?:\s|$|\()))(?P<charge>\d*[+-])|\\[A-Za-z]+"
)
ARROWS = {
    "<=>": r"\rightleftharpoons ",
    "<->": r"\leftrightarrow ",
    "->": r"\rightarrow ",
    "<-": r"\leftarrow ",
}
# Stand-ins for braces inside text, where latex2mathml would end the text early.
BRACES = {"{": "\ufdd1", "}": "\ufdd2"}


def respell(tex: str) -> str:
    # Authors double a row's end for sites whose Markdown would eat one of each pair.
    tex = LAYOUT_ONLY.sub("", tex).replace("\\" * 4, "\\" * 2)
    tex = ENVIRONMENT.sub(_environment, tex)
    tex = _rewrite_arguments(tex, CHEMISTRY, lambda _, formula: CHEMICAL_PART.sub(_chemical_part, formula))
    tex = TOKEN.sub(lambda token: SYNONYMS.get(token[0], token[0]), tex)
    tex = _rewrite_arguments(tex, TEXT_COMMAND, _text)
    return _in_rows(tex.strip())


def group_end(tex: str, start: int) -> int:
    """The position just past the brace that closes the one at `start`, or the end if none does."""
    depth = 0
    for token in TOKEN.finditer(tex, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end()
    return len(tex)


def _rewrite_arguments(tex: str, command: re.Pattern[str], rewrite: Callable[[str, str], str]) -> str:
    parts, position = [], 0
    while match := command.search(tex, position):
        end = group_end(tex, match.end())
        parts += [tex[position : match.start()], "{", rewrite(match[1], tex[match.end() + 1 : end - 1]), "}"]
        position = end
    return "".join(parts) + tex[position:]


def _environment(match: re.Match[str]) -> str:
    name = ENVIRONMENTS.get(match[2], match[2] + match[3])
    return rf"\{match[1]}{{{name}}}" if name else " "


def _chemical_part(part: re.Match[str]) -> str:
    spelling = {"name": r"\mathrm{%s}", "count": "_{%s}", "charge": "^{%s}"}
    if part["arrow"]:
        return ARROWS[part["arrow"]]
    return spelling[part.lastgroup] % part[part.lastgroup] if part.lastgroup else part[0]


def _text(command: str, content: str) -> str:
    """Words as plain characters, with any `$…$` among them as maths again."""
    command = command if command in ("textbf", "textit", "texttt", "textsf") else "text"
    parts = re.split(r"(?<!\\)\$", content)
    for index in range(0, len(parts), 2):
        words = "".join(_character(token) for token in TOKEN.findall(parts[index]))
        parts[index] = rf"\{command}{{{words}}}" if words else ""
    return "".join(parts)


def _character(token: str) -> str:
    if token in ("{", "}"):
        return ""
    if token in ("~", r"\,", r"\;", r"\quad", "\\\\", "\n"):
        return " "
    if token.startswith("\\"):
        return "" if len(token) > 2 else BRACES.get(token[1:], token[1:])
    return token


def _in_rows(tex: str) -> str:
    """Line breaks and `&` outside any environment, which MathJax allows."""
    depth, loose = 0, set()
    for token in TOKEN.findall(tex):
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if depth == 0:
            loose.add(token)
    name = "align*" if "&" in loose else "matrix" if "\\\\" in loose else ""
    return rf"\begin{{{name}}}{tex}\end{{{name}}}" if name else tex
