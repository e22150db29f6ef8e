"""Mends what would leave a screen reader with nothing to say. It reads the gate's regular output."""

import re

NOTHING = r"(?:\s|&nbsp;|<br>|</?(?:strong|em|b|i|span|code|p)>)*+"
ATTRIBUTES = r'(?: [\w-]+="[^"]*")*+'
EMPTY_HEADER = re.compile(rf"<th(?P<attributes>{ATTRIBUTES})>{NOTHING}</th>")
EMPTY_HEAD = re.compile(rf"<thead>\s*<tr>(?:\s*<td{ATTRIBUTES}></td>)*+\s*</tr>\s*</thead>")
EMPTY_BLOCK = re.compile(rf"<(h[2-6]|summary){ATTRIBUTES}>{NOTHING}</\1>|<p>\s*</p>")
EMPTY_LINK = re.compile(
    rf'(?P<link><a href="(?P<href>[^"]*)"{ATTRIBUTES}>){NOTHING}'
    rf'(?P<picture><img src="[^"]*" alt=""{ATTRIBUTES}>)?{NOTHING}</a>'
)


def repair(html: str) -> str:
    html = EMPTY_HEADER.sub(
        lambda cell: f"<td{re.sub(' scope=.[a-z]*.', '', cell['attributes'])}></td>", html
    )
    html = EMPTY_HEAD.sub("", html)
    return EMPTY_BLOCK.sub("", EMPTY_LINK.sub(_named_link, html))


def _named_link(link: re.Match[str]) -> str:
    """A link with no words shows its address. One to this page or to nowhere is only a landing place."""
    address = link["href"].replace("<", "&lt;").replace(">", "&gt;")
    if not address or address.startswith("#"):
        return link["picture"] or ""
    if link["picture"]:
        return link["link"] + link["picture"].replace(' alt=""', f' alt="{address}"', 1) + "</a>"
    return f"{link['link']}{address}</a>"
