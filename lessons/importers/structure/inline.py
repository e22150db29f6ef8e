"""The text of paragraphs, headings and cells as Markdown, with a newline for each line break."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from bleach.sanitizer import Cleaner
from bs4 import BeautifulSoup, Tag
from lxml.html import HtmlElement, tostring
from markdownify import MarkdownConverter, chomp

from lessons.text.emphasis import CJK
from lessons.text.maths_syntax import MATHS

EMPHASIS = {"em": "*", "strong": "**", "del": "~~"}
KEPT_AS_HTML = {"sub", "sup", "u", "kbd", "mark", "small"}
TAGS = {*EMPHASIS, *KEPT_AS_HTML, "p", "a", "img", "br", "code", "q", "x-tex", "x-mention"}
ATTRIBUTES = {"a": ["href", "title"], "img": ["src", "alt", "title"], "x-mention": ["label"]}
# Bleach's time grows faster than its input, so it is given a little at a time.
BATCH = 10_000

MARKUP = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?])|&(?=#?\w+;)|~(?=~)|(?<=\])[(:]|(?<=\[)[!^]"
)
# Whether a dollar sign needs a backslash depends on the rest of its paragraph.
DOLLAR = "\ufdd3"
BREAK = "\ufdd4"
# Stands before a link, which an exclamation mark would turn into a picture.
LINK = "\ufdd5"


def inline_markdown(lines: Sequence[HtmlElement]) -> Iterator[str]:
    cleaner = Cleaner(
        tags=TAGS, attributes=ATTRIBUTES, protocols={"http", "https", "mailto", "tel"}, strip=True
    )
    converter = _Converter()
    marked_up = [line for line in lines if len(line)]
    paragraphs = (
        paragraph
        for batch in _batches(marked_up)
        for paragraph in BeautifulSoup(cleaner.clean(batch), "html.parser").find_all("p", recursive=False)
    )
    for line in lines:
        text = (
            converter.process_tag(next(paragraphs)) if len(line) else converter.escape(line.text or "", set())
        )
        yield _finish(text)


def _batches(lines: Sequence[HtmlElement]) -> Iterator[str]:
    batch = ""
    for line in lines:
        inner = "".join(tostring(child, encoding="unicode") for child in line)
        batch += f"<p>{escape(line.text or '')}{inner}</p>"
        if len(batch) > BATCH:
            yield batch
            batch = ""
    yield batch


def _finish(text: str) -> str:
    text = "\n".join(filter(None, (line.strip() for line in text.split(BREAK))))
    text = text.replace(f"!{LINK}", "\\!").replace(LINK, "")
    plain = text.replace(DOLLAR, "$")
    return text.replace(DOLLAR, "\\$") if MATHS.search(plain) else plain


def _escaped(text: str) -> str:
    text = re.sub(rf"(?<={CJK.pattern})\n(?={CJK.pattern})", "", text)
    return MARKUP.sub(r"\\\g<0>", re.sub(r"[ \t\r\n]+", " ", text)).replace("$", DOLLAR)


def _neighbours(element: Tag) -> tuple[str, str]:
    """The characters on either side, with "*" for another element."""

    def edge(sibling: Any, index: int) -> str:
        if isinstance(sibling, Tag):
            return " " if sibling.name == "br" else "*"
        return str(sibling)[index] if sibling else " "

    return edge(element.previous_sibling, -1), edge(element.next_sibling, 0)


def _label(text: str) -> str:
    """A backslash before each bracket would make maths of them."""
    depth = 0
    for bracket in re.findall(r"[\[\]]", text):
        depth += 1 if bracket == "[" else -1
        if depth < 0:
            break
    return text.replace("[", "&#91;").replace("]", "&#93;") if depth else text


def _destination(element: Tag, attribute: str) -> str:
    address = re.sub(r"[\s<>\\`]", lambda c: f"%{ord(c[0]):02X}", str(element.get(attribute, "")).strip())
    if address.count("(") != address.count(")"):
        address = address.replace("(", "%28").replace(")", "%29")
    title = re.sub(r'["\\]', r"\\\g<0>", " ".join(str(element.get("title", "")).split()))
    return f'({address or "<>"} "{title}")' if title else f"({address})"


class _Converter(MarkdownConverter):  # type: ignore[misc]
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return _escaped(text)

    def get_conv_fn(self, tag_name: str) -> Any:
        if tag_name in EMPHASIS:
            return self.emphasis
        return self.html if tag_name in KEPT_AS_HTML else super().get_conv_fn(tag_name)

    def emphasis(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        before, after, inner = chomp(text.replace(BREAK, f" {BREAK} "))
        if "code" in parent_tags or element.name in parent_tags or not inner.strip(f" {BREAK}"):
            return text
        left, right = _neighbours(element)
        opens = before or (left != "*" and (inner[0].isalnum() or not left.isalnum()))
        closes = after or (right != "*" and (inner[-1].isalnum() or not right.isalnum()))
        if not (opens and closes) or BREAK in (inner[0], inner[-1]):
            return self.html(element, text, parent_tags)
        return f"{before}{EMPHASIS[element.name]}{inner}{EMPHASIS[element.name]}{after}"

    def html(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        if "code" in parent_tags or not text.strip():
            return text
        before, after, inner = chomp(_escaped(text) if element.name == "kbd" else text)
        return f"{before}<{element.name}>{inner}</{element.name}>{after}"

    def convert_p(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    def convert_br(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return " " if "code" in parent_tags else BREAK

    def convert_code(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return str(super().convert_code(element, text.replace("\n", " "), parent_tags))

    def convert_a(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        before, after, inner = chomp(text)
        if not inner or not element.get("href") or "code" in parent_tags:
            return text
        if element.get_text() == element["href"] and re.fullmatch(r"https?://[^\s<>]+", str(element["href"])):
            return f"<{element['href']}>"
        return f"{before}{LINK}[{_label(inner)}]{_destination(element, 'href')}{after}"

    def convert_img(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"![{_label(_escaped(str(element.get('alt', ''))))}]{_destination(element, 'src')}"

    def convert_x_mention(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        return f"[^{element['label']}]" if element.get("label") else ""

    def convert_x_tex(self, element: Tag, text: str, parent_tags: set[str]) -> str:
        tex = " ".join(re.sub(r"(?<![\\\d])%.*\n", "", element.get_text()).split())
        left, right = _neighbours(element)
        fits = MATHS.match(f"{left}${tex}${right}", 1)
        is_plain = (
            fits and fits["dollars"] == tex and getattr(element.previous_sibling, "name", "") != "x-tex"
        )
        return f"${tex}$" if is_plain else rf"\({tex}\)"
