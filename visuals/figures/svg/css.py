"""Works out which CSS applies to each element, so that it can be written as attributes."""

import re
from collections.abc import Iterator
from typing import Any

import tinycss2
from lxml import etree

from lessons.errors import PictusError
from visuals.figures.svg.vocabulary import CSS_FUNCTIONS

Declarations = dict[str, str]

_MOST_MATCHES = 2_000_000
_LOOKS_OUTWARD = re.compile(r"(?i)url\((?!#)|image-set\(")
_PLAIN_TRANSFORM = re.compile(r"(?:(?:translate|rotate|scale|matrix)\([-\d., ]*\) ?)+")
_LONGEST_VALUE = 2000
_LONGEST_SELECTORS = 20_000


def unsafe(what: str) -> PictusError:
    return PictusError("unsafe_svg", f"The SVG holds {what}, which is not allowed.")


def outside_reference(address: str) -> PictusError:
    return unsafe(f"an outside reference to “{' '.join(address.split())[:80]}”")


def cascade(root: etree._Element) -> dict[etree._Element, Declarations]:
    """The winning declarations of each element that has any, with variables filled in."""
    sheets = ["".join(map(str, sheet.itertext())) for sheet in root.iter("{*}style")]
    if not sheets and not root.xpath("//@style | //@*[contains(., 'var(')]"):
        return {}
    matched = _match(root, [rule for sheet in sheets for rule in _rules(sheet)]) if sheets else {}
    variables: dict[etree._Element | None, Declarations] = {None: {}}
    styles = {}
    for element in root.iter():
        found = matched.get(element, [])
        if inline := element.get("style"):
            found = found + _declarations(inline)
        winning = {name: value for _, name, value in sorted(found, key=lambda each: each[0])}
        known = variables[element.getparent()]
        if own := {name: value for name, value in winning.items() if name.startswith("--")}:
            known = known | own
        variables[element] = known
        written = {str(name): str(value) for name, value in element.attrib.items() if "var(" in value}
        if winning or written:
            styles[element] = {name: _filled(value, known) for name, value in (written | winning).items()}
    return styles


def checked(value: str) -> str | None:
    """The value with its references in one spelling, or None if it calls a function that we do not know."""
    if ("(" not in value and "\\" not in value) or _PLAIN_TRANSFORM.fullmatch(value):
        return value
    parts = [
        _checked_token(token) for token in tinycss2.parse_component_value_list(value, skip_comments=True)
    ]
    written = "".join(map(str, parts))
    # Text such as `1url(a)` is no reference, but another parser might take it for one.
    return None if None in parts or _LOOKS_OUTWARD.search(written) else written


def _checked_token(token: Any, depth: int = 0) -> str | None:
    if token.type == "url" or (token.type == "function" and token.lower_name in ("url", "src")):
        strings = (
            [token] if token.type == "url" else [each for each in token.arguments if each.type == "string"]
        )
        address = str(strings[0].value).strip() if strings else ""
        if not address.startswith("#"):
            raise outside_reference(address)
        return None if set(address) & set("()'\"\\") else f"url({address})"
    if token.type == "function":
        inside = [_checked_token(each, depth + 1) for each in token.arguments] if depth < 8 else [None]
        known = token.lower_name in CSS_FUNCTIONS and None not in inside
        return f"{token.name}({''.join(map(str, inside))})" if known else None
    if token.type == "() block" and 0 < depth < 8:
        inside = [_checked_token(each, depth + 1) for each in token.content]
        return None if None in inside else f"({''.join(map(str, inside))})"
    if token.type == "error" or token.type.endswith("block") or token == ";":
        return None
    return str(token.serialize())


def _rules(sheet: str | list[Any], outer: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Each rule's selectors and declarations. `outer` is the selectors of the rule that it is nested in."""
    parse = tinycss2.parse_blocks_contents if outer else tinycss2.parse_stylesheet
    for rule in parse(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            selectors = tinycss2.serialize(rule.prelude)
            if outer:
                nested = (each if "&" in each else f"& {each}" for each in selectors.split(","))
                selectors = ",".join(nested).replace("&", f":is({outer})")
            if len(selectors) > _LONGEST_SELECTORS:
                raise PictusError("figure_too_large", "The SVG has a style rule with too long a selector.")
            yield selectors, rule.content
            if any(token.type == "{} block" for token in rule.content):
                yield from _rules(rule.content, selectors)
        elif rule.type == "at-rule":
            condition = tinycss2.serialize(rule.prelude).strip()
            if rule.lower_at_keyword == "import":
                raise unsafe(f"an outside reference (@import {' '.join(condition.split())[:80]})")
            if rule.lower_at_keyword == "font-face":
                _declarations(rule.content or [])
            # A figure has one appearance, so rules for print, for dark mode or for a width are left out.
            always = rule.lower_at_keyword == "media" and condition in ("all", "screen")
            supported = rule.lower_at_keyword == "supports" and not condition.startswith("not")
            if (always or supported or rule.lower_at_keyword == "layer") and rule.content:
                yield from _rules(rule.content, outer)


def _match(
    root: etree._Element, rules: list[tuple[str, list[Any]]]
) -> dict[etree._Element, list[tuple[bool, str, str]]]:
    import cssselect2

    matcher = cssselect2.Matcher()
    for prelude, content in rules:
        declarations = _declarations(content)
        try:
            selectors = cssselect2.compile_selector_list(prelude)
        except (cssselect2.SelectorError, SyntaxError, NotImplementedError):
            continue  # A browser skips such a rule too.
        for selector in selectors:
            if not selector.pseudo_element:
                matcher.add_selector(selector, declarations)
    if len(rules) * sum(1 for _ in root.iter()) > _MOST_MATCHES:
        raise PictusError("figure_too_large", "The SVG has too many style rules for its number of elements.")
    return {
        each.etree_element: [declaration for *_, found in matcher.match(each) for declaration in found]
        for each in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    }


def _declarations(block: str | list[Any]) -> list[tuple[bool, str, str]]:
    """Each declaration as (important, name, value), with shorthands written out."""
    found = []
    for each in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if each.type != "declaration":
            continue
        name = each.name if each.name.startswith("--") else each.lower_name
        value = tinycss2.serialize(each.value).strip()
        if not (name == "src" and "data:" in value):
            checked(value)  # An outside reference is refused even where it would have been left out.
        if name == "font":
            longhands = _font(each.value)
        elif name == "marker":
            longhands = dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
        else:
            longhands = {name: value}
        found += [(each.important, *longhand) for longhand in longhands.items()]
    return found


def _font(value: list[Any]) -> Declarations:
    font = {"font-style": "normal", "font-weight": "normal"}
    tokens = [token for token in value if token.type != "whitespace"]
    for n, token in enumerate(tokens):
        word = token.serialize()
        if token.type in ("dimension", "percentage") or word.endswith(("small", "medium", "large")):
            family = tokens[n + 3 :] if tokens[n + 1 : n + 2] == ["/"] else tokens[n + 1 :]
            names = " ".join(each.serialize() for each in family).replace(" ,", ",")
            return font | {"font-size": word, "font-family": names} if family else {}
        if word in ("italic", "oblique"):
            font["font-style"] = word
        elif word == "small-caps":
            font["font-variant"] = word
        elif token.type == "number" or word in ("bold", "bolder", "lighter"):
            font["font-weight"] = word
    return {}


def _filled(value: str, variables: Declarations) -> str:
    """The value with each `var()` replaced, for a few rounds, as variables may name each other."""

    def fill(token: Any) -> str:
        if token.type != "function":
            return str(token.serialize())
        inside = "".join(map(fill, token.arguments))
        if token.lower_name != "var":
            return f"{token.name}({inside})"
        name, _, fallback = inside.partition(",")
        return variables.get(name.strip(), fallback.strip() or "inherit")

    for _ in range(5):
        if "var(" not in value or len(value) > _LONGEST_VALUE:
            break
        value = "".join(map(fill, tinycss2.parse_component_value_list(value)))
    return value
