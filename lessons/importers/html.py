"""A web page: its main content, without the site around it."""

import re

from lxml.html import HtmlElement

from lessons.text.limits import check_size

from .decoding import decode, tidy
from .front_matter import describe
from .lesson import ImportedLesson
from .pictures import lift_pictures
from .structure import tree_to_markdown
from .structure.maths import find_delimited_maths
from .structure.tree import each, parse_html, remove, words_of

CHARSET = re.compile(rb"""charset=["']?([\w-]+)""", re.IGNORECASE)
SITE_FURNITURE = (
    ".//script[not(starts-with(@type, 'math/'))] | .//style | .//nav"
    " | .//*[@role='navigation' or @role='banner']"
    " | ./footer | .//*[@role='contentinfo' or @role='search' or @hidden]"
)


def read(name: str, data: bytes) -> ImportedLesson:
    declared = CHARSET.search(data[:2000])
    notes: list[str] = []
    text, pictures = lift_pictures(decode(name, data, declared[1].decode() if declared else None), notes)
    page = parse_html(text)
    fields = {meta.get("name", "").lower(): meta.get("content") for meta in page.iter("meta")}
    licences = page.xpath("//*[@rel='license']/@href")
    content = _main_content(page.body)
    check_size(" ".join(content.text_content().split()))
    find_delimited_maths(content)
    about = describe(
        {**fields, "title": _title(page, content), "lang": page.get("lang"), "licence": licences[:1]}
    )
    return ImportedLesson(
        title=tidy(about.title),
        body=tidy(tree_to_markdown(content, notes)),
        language=about.language,
        credit=about.credit,
        licence=about.licence or fields.get("license") or "",
        notes=tuple(notes),
        pictures=pictures,
    )


def _main_content(body: HtmlElement) -> HtmlElement:
    for element in body.xpath(SITE_FURNITURE):
        remove(element)
    whole = len(words_of(body))
    for path in (".//article", ".//main | .//*[@role='main']"):
        found = body.xpath(path)
        if len(found) == 1 and len(words_of(found[0])) > whole / 2:
            return found[0]
    return body


def _title(page: HtmlElement, content: HtmlElement) -> str:
    """The page's own first heading is better than `<title>`, which often adds the site's name."""
    given = next((words_of(title) for title in page.xpath("head/title")), "")
    headings = [words_of(heading).rstrip("¶# ") for heading in each(content, "h1")]
    if headings and (len(headings) == 1 or headings[0] in given):
        return headings[0]
    return given
