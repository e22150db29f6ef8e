"""What a site generator would have run first: Liquid tags, Hugo shortcodes and the marks for slides."""

import re

from .attributes import read_attributes
from .code_spans import outside_code
from .writing import tag

LIQUID_COMMENT = r"\{%-? *comment *-?%\}(?:[^{]++|\{(?!%-? *(?:end)?comment))*+\{%-? *endcomment *-?%\}"
LIQUID_RAW = r"\{%-? *raw *-?%\}(?P<raw>(?:[^{]++|\{(?!%-? *(?:end)?raw))*+)\{%-? *endraw *-?%\}"
HIGHLIGHT = (
    r"\{[%{]<?-? *highlight +(?P<language>[\w+#-]+)[^{}]*+\}\}?\n?"
    r"(?P<listing>(?:[^{]++|\{(?![%{]<?-? *(?:end|/)?highlight))*+)\{[%{]<?-? *(?:end|/)highlight[^{}]*+\}\}?"
)
TAG = (
    r"(?:\{%-?|\{\{[<%#]) *+(?P<name>/?[a-z][\w-]*+)"
    r"(?P<arguments>(?:[^{}]|\{\{[^{}]*+\}\})*?)(?:-?%\}\}?|>?\}\})"
)
NAMES = "site|page|include|relative_root_path|base_?url"
VALUE = rf"""\{{\{{-? *+(?P<value>(?:{NAMES})\b[^{{}}]*+|["'][^{{}}]*\|[^{{}}]*+)\}}\}}"""
# D2L marks the sentences that go on slides with [**…**] or (**…**), and text for slides only with (~~…~~).
SLIDE = r"[\[(]\*\*(?P<slide>(?:[^*]|\*(?!\*))++)\*\*[\])](?![(\[])|[\[(]~~[^~]++~~[\])]"
D2L = re.compile(r"^:label:`|^```\{\.python \.input", re.MULTILINE)
BOXES = {"hint", "note", "tip", "warning", "alert", "notice", "callout", "admonition", "details", "tab"}
ONLY_LOGIC = {
    "if", "unless", "else", "elsif", "for", "assign", "capture", "case", "when", "tabs", "raw", "code", "toc",
}  # fmt: skip


def without_templates(text: str, notes: list[str]) -> str:
    def replace(match: re.Match[str]) -> str:
        if match["name"]:
            return _tag(match["name"], match["arguments"].strip(), notes)
        if match["language"]:
            return f"```{match['language']}\n{match['listing'].rstrip()}\n```"
        if match["value"]:
            literal = re.match(r"""["']([^"']*)""", match["value"])
            return literal[1] if literal else ""
        return match["raw"] or ""

    if D2L.search(text):
        text = outside_code(SLIDE, lambda match: match["slide"] or "", text)
    if "{%" not in text and "{{" not in text:
        return text
    return outside_code("|".join([LIQUID_COMMENT, LIQUID_RAW, HIGHLIGHT, TAG, VALUE]), replace, text)


def _tag(name: str, arguments: str, notes: list[str]) -> str:
    attributes = read_attributes(arguments)
    opened = name.removeprefix("/").removeprefix("end")
    if opened in BOXES:
        kind = attributes.get("style") or attributes.get("type") or name
        return f"\n::: {kind} {attributes.get('title', '')}\n" if opened == name else "\n:::\n"
    if name in ("link", "post_url", "ref", "relref"):
        return arguments.strip("\"'")
    if source := _picture(attributes):
        picture = tag("img", {"src": source, "alt": attributes.get("alt", "")})
        return f"<figure>{picture}<figcaption>{attributes.get('caption', '')}</figcaption></figure>"
    if name == "embed" and "url" in attributes:
        return f"<{attributes['url']}>"
    if opened == name and name not in ONLY_LOGIC:
        what = " ".join([name, *arguments.split()[:1]])
        notes.append(f"The template tag “{what}” was left out: it needs the site that the file came from.")
    return ""


def _picture(attributes: dict[str, str]) -> str | None:
    paths = (attributes.get(key, "") for key in ("src", "url", "path", "file", "image"))
    return next((path for path in paths if re.search(r"\.(png|jpe?g|gif|svg|webp)$", path)), None)
