"""A lesson's page, and what a reader sees on it."""

from lxml.html import fragment_fromstring

from lessons.text import block_html, parse


def html_of(body, **options):
    document = parse(body)
    return "".join(block_html(document, block, **options) for block in document.blocks)


def page_of(body, **options):
    return fragment_fromstring(html_of(body, **options), create_parent="div")


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]
