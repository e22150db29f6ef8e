"""Google Docs and Word save a page's meaning in its styles. This puts it back into the page's elements."""

from lxml.html import HtmlElement

from .lists import nest_lists
from .looks import apply_looks
from .sheet import Sheet


def apply_styles(page: HtmlElement, notes: list[str]) -> None:
    """What the page hides is replaced by an empty `x-hidden`."""
    sheet = Sheet(page, notes)
    apply_looks(page.body, sheet)
    nest_lists(page.body, sheet)
