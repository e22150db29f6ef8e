"""Writes inline TeX, such as `$x^2$`, in Unicode."""

import html
import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

_FORMULA = re.compile(
    r"\$\$(?P<display>[^$\n]{1,400})\$\$"
    r"|\\\((?P<bracketed>[^\n]{1,400}?)\\\)"
    r"|(?<!\\)\$(?P<inline>[^\s$](?:[^$\n]{0,400}[^\s$/\\(,])?)\$(?!\d)"
)
_TEX_SIGN = re.compile(r"\\[A-Za-z]|[\^_]")
# A long word means prose between two prices, unless it names an array.
_ALGEBRA = re.compile(
    r"(?!.*[A-Za-z]{4}(?![A-Za-z]*\[))(?=.*[A-Za-z0-9])[A-Za-z0-9 +\-*/=<>().,|'!\[\]]+(?<![-+*/=<>])"
)
_SIMPLE = re.compile(r"[\w.′√]+|\([^()]*\)")

_RAISED = dict(
    zip(
        "0123456789+−-=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ∘′*∗/",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ°′**ᐟ",
        strict=True,
    )
) | {"⊤": "ᵀ"}
_LOWERED = dict(
    zip("0123456789+−-=()aehijklmnoprstuvxβγρφχ,", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ,", strict=True)
)
_ACCENTS = {"¯": "\u0304", "―": "\u0304", "^": "\u0302", "→": "\u20d7", "~": "\u0303", "˙": "\u0307"}
_RELATIONS = set("=<>≤≥≠≈≡→←↔⇒⇔⇌∝∈")
_OPERATORS = set("+−±×÷")
_FUNCTIONS = {"sin", "cos", "tan", "log", "ln", "exp", "lim", "min", "max"}


def written(text: str) -> str:
    """The text as a reader sees it. Prices, and TeX that cannot be read, stay as they are."""
    return _FORMULA.sub(_replacement, text) if "$" in text or "\\(" in text else text


def formulas(text: str) -> list[str]:
    """The formulas in the text, with their delimiters."""
    return [match[0] for match in _FORMULA.finditer(text) if _tex(match)]


def _tex(match: re.Match[str]) -> str:
    tex = match["display"] or match["bracketed"] or match["inline"]
    # A dash between spaces joins two texts, such as the ends of a span, which may each hold a price.
    if " – " in tex:
        return ""
    return tex if _TEX_SIGN.search(tex) or _ALGEBRA.fullmatch(tex.strip()) else ""


def _replacement(match: re.Match[str]) -> str:
    tex = _tex(match)
    return (tex and _in_unicode(tex)) or match[0]


@lru_cache(maxsize=1000)
def _in_unicode(tex: str) -> str:
    from latex2mathml.converter import convert_to_element

    if tex.count("{") != tex.count("}"):
        return ""
    try:
        text = _flatten(convert_to_element("{}" + tex))
    except Exception:  # latex2mathml's errors share no base class.
        return ""
    text = " ".join(text.split())
    return text if "\\" not in text and text.isprintable() else ""


def _flatten(node: Element) -> str:
    parts = [_flatten(child) for child in node]
    match node.tag, parts:
        case "msup", [base, power]:
            return base + _script(power, _RAISED, "^({})")
        case "msub" | "munder", [base, index]:
            return base + _script(index, _LOWERED, "₍{}₎")
        case "msubsup" | "munderover", [base, index, power]:
            return base + _script(index, _LOWERED, "₍{}₎") + _script(power, _RAISED, "^({})")
        case "mover", [base, accent]:
            return base + (_ACCENTS.get(accent.strip()) or _script(accent, _RAISED, "^({})"))
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{top} choose {bottom}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom, tight=True)}"
        case "msqrt", _:
            return "√" + _grouped("".join(parts), tight=True)
        case "mroot", [base, degree]:
            return _script(degree, _RAISED, "({})") + "√" + _grouped(base, tight=True)
        case "mtable" | "mtr", _:
            return ("; " if node.tag == "mtable" else ", ").join(parts)
        case "mspace", _:
            return " "
        case _, []:
            return _symbol(html.unescape(node.text or ""))
    return _row(node, parts)


def _symbol(text: str) -> str:
    # Bold and italic letters have code points of their own, which few fonts hold.
    return "".join(unicodedata.normalize("NFKC", each) if each >= "\U0001d400" else each for each in text)


def _row(node: Element, parts: list[str]) -> str:
    row = ""
    for n, (child, part) in enumerate(zip(node, parts, strict=True)):
        following = parts[n + 1][:1] if n + 1 < len(parts) else ""
        if part in _RELATIONS or (part in _OPERATORS and row[-1:] not in ("", " ", "(")):
            part = f" {part} "
        elif part in _FUNCTIONS and following != "(":
            part += " "
        elif child.tag == "mfrac" and (following.isalnum() or following == "(" or row[-1:].isalnum()):
            part = f"({part})"
        row += part
    return row


def _script(text: str, forms: dict[str, str], fallback: str) -> str:
    text = text.replace(" ", "")
    return "".join(forms[each] for each in text) if set(text) <= forms.keys() else fallback.format(text)


def _grouped(text: str, *, tight: bool = False) -> str:
    """Brackets a part of a fraction or root. Under the line, even `2a` needs them."""
    text = text.strip()
    alone = (
        len(text) == 1 or re.fullmatch(r"[\d.]+|[∂dΔ]?\w[²³]?", text) if tight else _SIMPLE.fullmatch(text)
    )
    return text if alone else f"({text})"
