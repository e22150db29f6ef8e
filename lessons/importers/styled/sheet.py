"""The CSS that applies to an element: its own, and rules that name only a tag, classes or an id."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

import tinycss2
from lxml.html import HtmlElement

from ..limits import MEGABYTE

# Each property's words, in lower case.
Style: TypeAlias = dict[str, tuple[str, ...]]

READ = re.compile(
    r"display|visibility|font(?:-weight|-style|-family)?|vertical-align|text-decoration(?:-line)?"
    r"|list-style(?:-type)?|mso-(?:hide|list|tab-count)",
    re.IGNORECASE,
)
SAME_AS = {"text-decoration-line": "text-decoration", "list-style": "list-style-type"}
FONT_SIZE = re.compile(r"(?:xx?-)?(?:small|large)|medium|smaller|larger")
HIDING = ("display", "visibility")
ON_SCREEN = ("", "all", "screen")
# Parsed CSS takes a hundred times its size.
MAX_CSS = 2 * MEGABYTE
# No more rules than this are tried for one name, so that time stays in step with the page's size.
MAX_RULES = 50


class Rule(NamedTuple):
    rank: tuple[int, ...]
    names: frozenset[str]
    style: Style


class Sheet:
    def __init__(self, page: HtmlElement, notes: list[str]) -> None:
        blocks = (block for block in page.iter("style") if _is_for_screens(block.get("media", "")))
        self.text = "\n".join(block.text or "" for block in blocks)
        if len(self.text) > MAX_CSS:
            notes.append(
                "Styles past the first 2 MB were not read; check for text that was hidden or raised."
            )
            self.text = self.text[:MAX_CSS]
        self.rules: defaultdict[str, list[Rule]] = defaultdict(list)
        self.known: dict[tuple[str, ...], Style] = {}
        is_scripted = bool(page.xpath("//script | //*[@onclick]"))
        mentions = Counter(re.findall(r"[.#][\w-]+", self.text))
        for order, rule in enumerate(_rules(self.text)):
            styles = _declared(rule.content)
            for names in _selectors(rule.prelude) if any(styles) else ():
                weight = [sum(name[0] == sign for name in names) for sign in "#."]
                # A tab, slide or answer is hidden only until a script or another rule shows it.
                unread = HIDING if is_scripted or mentions[names[-1]] > 1 else ()
                for is_important, declared in enumerate(styles):
                    if style := {name: words for name, words in declared.items() if name not in unread}:
                        rank = (is_important, 0, *weight, len(names), order)
                        self.rules[names[-1]].append(Rule(rank, frozenset(names), style))

    def style_of(self, element: HtmlElement) -> Style:
        key = (element.tag, *(element.get(name, "") for name in ("id", "class", "style")))
        if key not in self.known:
            self.known[key] = self._cascade(*key)
        return self.known[key]

    def _cascade(self, tag: str, identifier: str, classes: str, own: str) -> Style:
        names = {tag, f"#{identifier}", *(f".{name}" for name in classes.split())}
        tried = (rule for name in names for rule in self.rules.get(name, [])[-MAX_RULES:])
        ranked = [(rule.rank, rule.style) for rule in tried if rule.names <= names]
        if READ.search(own):
            ranked += [((is_important, 1), style) for is_important, style in enumerate(_own(own[:10_000]))]
        return {
            name: words for _, style in sorted(ranked, key=lambda r: r[0]) for name, words in style.items()
        }


def _is_for_screens(media: str) -> bool:
    return any(name.strip() in ON_SCREEN for name in media.lower().split(","))


def _rules(css: str) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            media = "".join(map(_spelling, rule.prelude))
            if _is_for_screens(media):
                yield from (r for r in tinycss2.parse_rule_list(rule.content) if r.type == "qualified-rule")


def _selectors(prelude: list[Any]) -> Iterator[list[str]]:
    """The simple ones, each as its parts: `p.c1` is "p" and ".c1"."""
    for _, tokens in groupby(prelude, key=lambda token: token == ","):
        text = "".join(map(_spelling, tokens)).strip()
        if re.fullmatch(r"(?:[.#]?[\w-]++)++", text):
            yield [name if name[0] in ".#" else name.lower() for name in re.findall(r"[.#]?[\w-]+", text)]


def _spelling(token: Any) -> str:
    if token.type == "hash":
        return f"#{token.value}"
    return str(token.value) if token.type in ("ident", "literal", "whitespace") else "?"


@lru_cache(maxsize=256)
def _own(style: str) -> tuple[Style, Style]:
    return _declared(style)


def _declared(block: Any) -> tuple[Style, Style]:
    """The ordinary declarations, and the important ones."""
    styles: tuple[Style, Style] = ({}, {})
    for found in tinycss2.parse_declaration_list(block, skip_comments=True, skip_whitespace=True):
        if found.type == "declaration" and READ.fullmatch(name := found.lower_name):
            tokens = [token for token in found.value if token.type != "whitespace"]
            if name == "font":
                styles[found.important].update(_font(tokens))
            else:
                styles[found.important][SAME_AS.get(name, name)] = _words(tokens)
    return styles


def _words(tokens: list[Any]) -> tuple[str, ...]:
    words = (
        token.representation if token.type == "number" else getattr(token, "value", "") for token in tokens
    )
    return tuple(str(word).lower() for word in words)[:10]


def _font(tokens: list[Any]) -> Style:
    """In the shorthand, weight and slant stand before the size, and the family after it."""
    sizes = (
        index
        for index, token in enumerate(tokens)
        if token.type in ("dimension", "percentage") or FONT_SIZE.fullmatch(getattr(token, "lower_value", ""))
    )
    size = next(sizes, None)
    if size is None:
        return {}
    before, after = _words(tokens[:size]) or ("normal",), _words(tokens[size + 1 :])
    return {"font-weight": before, "font-style": before, "font-family": after[2:] if "/" in after else after}
