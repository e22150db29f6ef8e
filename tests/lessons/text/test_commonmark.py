import json
import re

import pytest
from lxml import etree
from lxml.html import fragment_fromstring

from lessons.text import parse
from lessons.text.dialect import new_parser
from tests.lessons.text.pages import html_of

BARE_ADDRESSES = {608, 611, 612}
EMPTY_HEADINGS_AND_LINKS = {79, 484, 487}
OTHER_SCHEMES = {596, 598, 599, 601}


@pytest.fixture(scope="module")
def examples(corpus):
    examples = json.loads((corpus / "commonmark" / "spec.json").read_text())
    assert len(examples) == 652
    return examples


def outline(html):
    """Elements, addresses and text, without the page's own wrappers, colours and heading ranks."""
    parts = []
    for event, element in etree.iterwalk(fragment_fromstring(html, create_parent="div"), ("start", "end")):
        name = re.sub(r"h\d", "h", element.tag)
        kept = [element.get(key, "").replace("#s-", "#") for key in ("href", "src", "alt", "start")]
        if name not in ("span", "div"):
            parts.append(f"<{name} {kept}>" if event == "start" else f"</{name}>")
        parts.append((element.text if event == "start" else element.tail) or "")
    return re.sub(
        r" ?(</?(?:p|li|ul|ol|blockquote|h|hr|br|pre)\b[^>]*>) ?", r"\1", " ".join("".join(parts).split())
    )


def test_the_parser_gives_the_examples_html_but_links_bare_addresses(examples):
    parser = new_parser()
    different = {
        example["example"]
        for example in examples
        if parser.render(example["markdown"]).replace("<blockquote></", "<blockquote>\n</") != example["html"]
    }
    assert different == BARE_ADDRESSES


def test_the_page_shows_each_example_that_has_no_raw_html(examples):
    parser, different, compared = new_parser(), set(), 0
    for example in examples:
        tokens = [
            token for block in parser.parse(example["markdown"]) for token in [block, *(block.children or [])]
        ]
        if not any(token.type.startswith("html_") for token in tokens):
            compared += 1
            pictures = {p.src: p.src for block in parse(example["markdown"]).blocks for p in block.pictures}
            if outline(html_of(example["markdown"], pictures=pictures)) != outline(example["html"]):
                different.add(example["example"])
    assert compared > 570
    assert different == BARE_ADDRESSES | EMPTY_HEADINGS_AND_LINKS | OTHER_SCHEMES
