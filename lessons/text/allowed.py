"""The allow-list, and the gate that all of a lesson's HTML leaves through."""

import nh3

MATHML_TAGS = {
    "math", "menclose", "merror", "mfrac", "mi", "mmultiscripts", "mn", "mo", "mover", "mpadded", "mphantom",
    "mprescripts", "mroot", "mrow", "ms", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable",
    "mtd", "mtext", "mtr", "munder", "munderover", "none",
}  # fmt: skip
MATHML_ATTRIBUTES = {
    "accent", "accentunder", "columnalign", "columnspan", "depth", "display", "displaystyle", "fence", "form",
    "height", "largeop", "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "movablelimits",
    "notation", "rowspan", "rspace", "scriptlevel", "separator", "stretchy", "symmetric", "width",
}  # fmt: skip
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
AUTHOR_TAGS = MATHML_TAGS | HEADINGS | {
    "a", "abbr", "b", "bdi", "blockquote", "br", "caption", "cite", "code", "dd", "del", "details", "dfn",
    "div", "dl", "dt", "em", "figcaption", "figure", "hr", "i", "ins", "kbd", "li", "mark", "ol", "p", "pre",
    "q", "rp", "rt", "ruby", "s", "samp", "small", "span", "strong", "sub", "summary", "sup", "table",
    "tbody", "td", "tfoot", "th", "thead", "tr", "u", "ul", "var",
}  # fmt: skip
AUTHOR_ATTRIBUTES = {
    "*": {"id", "lang", "dir"},
    "a": {"href", "title"},
    "abbr": {"title"},
    "details": {"open"},
    "li": {"value"},
    "ol": {"start", "type", "reversed"},
    "td": {"colspan", "rowspan", "align"},
    "th": {"colspan", "rowspan", "align", "scope"},
    **dict.fromkeys(MATHML_TAGS, MATHML_ATTRIBUTES),
}
# What only the renderer writes: it drops these from an author's tags.
OWN_ATTRIBUTES = {
    "*": {"class"},
    "a": {"aria-label"},
    "div": {"tabindex"},
    "img": {"src", "alt", "title", "loading"},
    "mark": {"data-sentence"},
    "pre": {"tabindex"},
}

_gate = nh3.Cleaner(
    tags=(AUTHOR_TAGS | {"img"}) - {"h1"},
    attributes={
        tag: AUTHOR_ATTRIBUTES.get(tag, set()) | OWN_ATTRIBUTES.get(tag, set())
        for tag in {*AUTHOR_ATTRIBUTES, *OWN_ATTRIBUTES}
    },
    attribute_filter=lambda tag, name, value: None if name == "href" and _is_data(value) else value,
    # A picture's URL is the caller's, never the author's, and a preview in one file embeds it.
    url_schemes={"http", "https", "mailto", "tel", "data"},
)


def _is_data(url: str) -> bool:
    return "".join(letter for letter in url if letter > " ").lower().startswith("data:")


def sanitise(html: str) -> str:
    return _gate.clean(html.encode(errors="replace").decode())
