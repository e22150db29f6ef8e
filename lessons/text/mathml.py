"""TeX as MathML that browsers draw. latex2mathml writes MathML 3, and Chromium reads only MathML Core."""

import re
import unicodedata
from functools import lru_cache
from html import escape, unescape
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from latex2mathml.commands import FUNCTIONS
from latex2mathml.converter import convert_to_element

from .tex import BRACES, respell

MAX_TEX = 20_000
# A few lines of macros can expand without limit. The importers expand them, within one.
DEFINITION = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)(?![A-Za-z])")
CHILD_COUNTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3, "munderover": 3}
WITH_LIMITS = {"msub": "munder", "msubsup": "munderover"}
TAKES_LIMITS = {*"∑∏∐⋃⋂⋀⋁⨁⨂", "lim", "max", "min", "sup", "inf", "argmax", "argmin"}
SIGNS = {*"+−±∓"}
BEFORE_A_SIGN = {*"=≠≈≡<>≤≥→⇒([{,;×·⋅÷", *SIGNS}
TEXT_CHARACTERS = str.maketrans({hidden: brace for brace, hidden in BRACES.items()})
FONTS = {"fraktur": ("FRAKTUR", "BLACK-LETTER"), "sans-serif-bold": ("SANS-SERIF BOLD",)}


class Formula(NamedTuple):
    html: str
    faithful: bool  # False if it is shown as its source, or has commands that are shown by name


def maths_html(tex: str, *, display: bool) -> str:
    return formula(tex, display).html


@lru_cache(maxsize=2048)
def formula(tex: str, display: bool) -> Formula:
    as_source = Formula(f'<code class="maths-source">{escape(tex)}</code>', faithful=False)
    if len(tex) > MAX_TEX or DEFINITION.search(tex):
        return as_source
    try:
        root = convert_to_element(respell(tex), display="block" if display else "inline")
        elements = list(root.iter())
        if any(len(element) != CHILD_COUNTS.get(element.tag, len(element)) for element in elements):
            return as_source
        faithful = not any(map(_is_unknown_command, elements))
        for element in reversed(elements):
            _mend(element, display)
        root.attrib = {"display": "block"} if display else {}
        return Formula(tostring(root, encoding="unicode", short_empty_elements=False), faithful)
    except Exception:  # The library's errors share no base class, and bad input also raises built-in ones.
        return as_source


def _is_unknown_command(element: Element) -> bool:
    return element.tag == "mi" and bool(re.match(r"\\[A-Za-z]", element.text or ""))


def _mend(element: Element, display: bool) -> None:
    if _is_unknown_command(element):
        element.text = (element.text or "")[1:]
        element.set("mathvariant", "normal")
    elif element.text:
        # The library writes characters as references, and would unescape the author's markup with them.
        element.text = re.sub(r"&#x\w+;", lambda code: unescape(code[0]), element.text).translate(
            TEXT_CHARACTERS
        )
    text = element.text or ""
    if element.tag == "mi" and len(text) == 1 and (text in ";:" or unicodedata.category(text) == "Sm"):
        element.tag = "mi" if text in "∂∇∞" else "mo"
    if element.tag == "mo" and text in ("∂", "∇", "∞", "/"):
        element.tag = "mi"
    if (font := element.get("mathvariant", "normal")) != "normal":
        element.text = "".join(_in_font(letter, font) for letter in text)
        del element.attrib["mathvariant"]
    if display and element.tag in WITH_LIMITS and element[0].text in TAKES_LIMITS:
        element.tag = WITH_LIMITS[element.tag]
    if element.tag == "mover" and len(element) == 2 and element[1].tag == "mo":
        element.set("accent", "true")
    if element.tag == "mtable" and display and any(cell.get("columnalign") == "right" for cell in element[0]):
        element.set("displaystyle", "true")
    if element.tag == "mtext" and re.fullmatch(r"\([\w.:-]+\)", text):
        element.text = "\u2003" + text
    if element.tag in ("mrow", "mtd", "mstyle"):
        _space_function_names(element)
        _mark_signs(element)


def _mark_signs(row: Element) -> None:
    """Without this, the minus of `x = -2` is spaced as a subtraction."""
    for before, sign in pairwise(row):
        if before.tag == sign.tag == "mo" and before.text in BEFORE_A_SIGN and sign.text in SIGNS:
            sign.set("form", "prefix")


def _space_function_names(row: Element) -> None:
    """Without this, `n \\log n` reads as "nlogn"."""
    children = list(row)
    for index, child in enumerate(children):
        name = child[0] if child.tag in ("msub", "msup") else child
        if name.tag == "mi" and f"\\{name.text}" in FUNCTIONS:
            spaced = Element("mrow")
            if index and children[index - 1].tag != "mo":
                SubElement(spaced, "mspace", width="0.167em")
            spaced.append(child)
            if index + 1 < len(children) and children[index + 1].tag != "mo":
                SubElement(spaced, "mspace", width="0.167em")
            row[index] = spaced


def _in_font(letter: str, font: str) -> str:
    name = re.sub("^(LATIN|GREEK) |LETTER ", "", unicodedata.name(letter, ""))
    for style in FONTS.get(font, (font.upper().replace("BOLD-", "BOLD "),)):
        # A few letters, such as ℝ and ℒ, were in Unicode before their alphabets.
        for prefix in ("MATHEMATICAL ", ""):
            try:
                return unicodedata.lookup(f"{prefix}{style} {name}")
            except KeyError:
                continue
    return letter
