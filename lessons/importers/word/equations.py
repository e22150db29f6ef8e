"""Word's equations (Office Math) as TeX."""

from latex2mathml.commands import FUNCTIONS
from lxml import etree
from lxml.etree import _Element

from ..structure.symbols import ACCENTS, fenced, symbols, text

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Each equation becomes a run in one of these styles, which mammoth then writes as an `x-tex`.
EQUATION_STYLES = ["r.PictusInline => x-tex:fresh", "r.PictusDisplay => x-tex[display='block']:fresh"]
SHAPES = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{{{e}}}^{{{sup}}}",
    "sSub": "{{{e}}}_{{{sub}}}",
    "sSubSup": "{{{e}}}_{{{sub}}}^{{{sup}}}",
    "sPre": "{{}}_{{{sub}}}^{{{sup}}}{{{e}}}",
    "limLow": r"\underset{{{lim}}}{{{e}}}",
    "limUpp": r"\overset{{{lim}}}{{{e}}}",
    "func": r"\mathrm{{{fName}}}\,{e}",
    "bar": r"\overline{{{e}}}",
    "borderBox": r"\boxed{{{e}}}",
}
ARGUMENTS = ("e", "num", "den", "sub", "sup", "lim", "fName", "deg")


def equations_as_text(document: _Element) -> _Element:
    for equation in list(document.iter(f"{MATH}oMath")):
        parent = equation.getparent()
        is_display = parent is not None and parent.tag == f"{MATH}oMathPara"
        tex = _tex(equation)
        equation.clear()
        equation.tag = f"{WORD}r"
        style = {f"{WORD}val": "PictusDisplay" if is_display else "PictusInline"}
        etree.SubElement(etree.SubElement(equation, f"{WORD}rPr"), f"{WORD}rStyle", style)
        etree.SubElement(equation, f"{WORD}t").text = tex
    etree.strip_tags(document, f"{MATH}oMathPara")
    return document


def _setting(element: _Element, name: str, default: str) -> str:
    found = element.find(f"{element.tag}Pr/{MATH}{name}")
    return default if found is None else found.get(f"{MATH}val", "")


def _tex(element: _Element) -> str:
    name = str(element.tag).removeprefix(MATH)
    if name == "r":
        characters = "".join(part.text or "" for part in element.iter(f"{MATH}t"))
        if f"\\{characters}" in FUNCTIONS:
            return f"\\{characters} "
        return text(characters) if element.find(f".//{MATH}nor") is not None else symbols(characters)
    children = [(str(child.tag).removeprefix(MATH), _tex(child)) for child in element]
    parts = dict.fromkeys(ARGUMENTS, "") | dict(children)
    items = [tex for child, tex in children if child in ("e", "mr")]
    match name:
        case "rad":
            return rf"\sqrt[{parts['deg']}]{{{parts['e']}}}".replace("[]", "", not parts["deg"])
        case "nary":
            limits = "".join(
                f"{sign}{{{parts[key]}}}" for sign, key in (("_", "sub"), ("^", "sup")) if parts[key]
            )
            return f"{symbols(_setting(element, 'chr', '∫'))}{limits} {parts['e']}"
        case "d":
            inside = symbols(_setting(element, "sepChr", "|")).join(items)
            return fenced(_setting(element, "begChr", "("), inside, _setting(element, "endChr", ")"))
        case "acc":
            return rf"\{ACCENTS.get(_setting(element, 'chr', '^'), 'hat')}{{{parts['e']}}}"
        case "m" | "eqArr":
            return r"\begin{matrix}" + r" \\ ".join(items).replace(r"\&", "") + r"\end{matrix}"
        case "mr":
            return " & ".join(items)
    return SHAPES[name].format(**parts) if name in SHAPES else "".join(tex for _, tex in children)
