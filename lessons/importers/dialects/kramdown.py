"""kramdown, the dialect of Jekyll sites and of OpenStax books on GitHub."""

import re

from markdown_it import MarkdownIt

from .code_spans import outside_code
from .writing import add_inline_rule, add_line_rule, emit

# A line break, as the converter of OpenStax books wrote it.
NEWLINE = r'(?P<newline>\* \* \*\n[ \t>]*+\{: data-type="newline"[^{}\n]*+\})'
COMMENT = r"\{::comment\}(?:[^{]++|\{(?!:[:/]))*+\{:/(?:comment)?\}"
TABLE_OF_CONTENTS = r"^(?:[*-]|1\.) .*+\n\{: ?toc\}"
EMPTY_BOLD = r"(?<=[^\s*\\])\*{4}(?=\s|$)"
# The same converter left a blank line after each formula, even in the middle of a sentence.
BROKEN_AFTER_MATHS = (
    r"</math>\n[ \t]*+\n(?:[ \t]*+(?=[.,;?)\]’”°]|:$|-[a-z])"
    r"|(?P<word>(?: {4})* (?=[^\s#>|])|[ \t]*+(?=[a-z]{2})))"
)
# kramdown allows spaces in a picture's path, and editors that paste pictures write them in any dialect.
SPACED_PATH = r"""(?<=\]\()[^()<>"\n]{1,300}\.(?i:png|jpe?g|gif|svg|webp)(?=\)| ["'])"""


def plugin(md: MarkdownIt) -> None:
    add_line_rule(md, r"\^", lambda state, match: emit(state, ""))
    add_inline_rule(md, "{", r"\{:[:/][^{}\n]*+\}", lambda state, match: "")


def is_kramdown(text: str) -> bool:
    return "{: " in text or "{:." in text or "{:}" in text


def prepare(text: str) -> str:
    text = outside_code(SPACED_PATH, lambda path: path[0].strip().replace(" ", "%20"), text)
    if "</math>" in text:
        text = outside_code(BROKEN_AFTER_MATHS, _rejoined, text)
    if "{:" not in text:
        return text
    pattern = "|".join([NEWLINE, COMMENT, TABLE_OF_CONTENTS, EMPTY_BOLD])
    return outside_code(pattern, _replacement, text)


def _rejoined(match: re.Match[str]) -> str:
    return "</math>" if match["word"] is None else "</math> "


def _replacement(match: re.Match[str]) -> str:
    return "<br>" if match["newline"] else ""
