"""How many of a file's teaching words are on its page, counted without the importers' help."""

import json
import re
import unicodedata
from collections import Counter
from html import unescape

from tests.lessons.text.pages import page_of

NOT_TEACHING = [
    r"(?s)\A---\n.*?\n---\n|<!--.*?-->|<(head|script|style|nav|math)\b.*?</\1>",
    r"(?s)\$\$.+?\$\$|\$[^$\n]*[\\_^][^$\n]*\$|<span\s+class=\"(?:math|citation)[^>]*>.*?</span>",
    r"</?[a-zA-Z][^<>]*>|\{[:%#.][^{}]*\}|\{\{.*?\}\}",
    r"(?m)(?<=\]\()[^\s)]+|^\[[^\]]+\]: \S+|\\?\[link\\?\]|\[[a-z]+:[\w:-]+\]|:\w+:`[^`]*`|\{[\w:]+\}`[^`]*`",
    r"(?m)^[ >]*(?:```|~~~|:::).*|^\(.*\)=$|^:?(?:name|alt|height|width|align|class|header-rows):",
]


def words(text):
    return Counter(
        re.findall(r"[\u4e00-\u9fff]|[^\W\d_\u4e00-\u9fff]{3,}", unicodedata.normalize("NFC", text).lower())
    )


def written_in(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        text = "\n\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    for pattern in NOT_TEACHING:
        text = re.sub(pattern, " ", text)
    return words(unescape(text))


def lost_from(path, lesson):
    """The words that the page has fewer of than the file, and how many words the file has."""
    written = written_in(path)
    shown = words(" ".join([lesson.title, *page_of(lesson.body).itertext()]))
    return written - shown, written.total()
