"""One list of numbers that the text calls data, as the chart that it names or that suits the list."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from visuals.rules.stated.notation import says

_VALUE = r"-?\d+(?:\.\d+)?"
# A list with semicolons may run over several lines. A comma needs its space, or it may be inside a number.
_LIST = re.compile(
    rf"(?<![\w.,/-])(?:{_VALUE}(?:; ?{_VALUE}){{2}}(?:(?:;\s*|\s+(?={_VALUE};)){_VALUE}){{3,}}"
    rf"|{_VALUE}(?:,\s+{_VALUE}){{4,}},?\s+(?:and )?{_VALUE})(?![\w/%]|[.,]\d)"
)
_DATA = r"data\b|scores\b|sample\b|survey|median|mode\b|mean\b|quartile|histogram|plot\b"
_OTHERWISE = r"sequence|series|terms?\b|frequencies|respectively|weighted|probabilit|\.\.\.|…|\\[lc]?dots"
_INTRODUCED = re.compile(r"(?i)(?:[:.{]|\b(?:are|were|of|set|data|scores|values|scored))\s*$")
_COUNTS = {"four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
_CHARTS = {
    "stem_and_leaf": (r"stem", "A stem-and-leaf plot"),
    "histogram": (r"histogram", "A histogram"),
    "dot": (r"dot plot|mode\b", "A dot plot"),
    "box": (r"box|quartile|median", "A box plot"),
}


def charts(text: str, question: bool) -> Iterator[dict[str, Any]]:
    text = text.replace("$", "").replace("−", "-")
    lists = list(_LIST.finditer(text))
    if len(lists) != 1 or not says(text, _DATA) or says(text, _OTHERWISE):
        return
    # A number or a letter after the list is a part of it that was not read, and even steps are no data.
    before, after = text[: lists[0].start()], text[lists[0].end() :]
    if not _INTRODUCED.search(before[-20:]) or re.match(r"[;,]?\s*(?:and |or )?(?:-?\d|[a-z]\b[,.;])", after):
        return
    values = [float(value) for value in re.findall(_VALUE, lists[0][0])]
    if len({later - earlier for earlier, later in pairwise(values)}) == 1:
        return
    usual = "dot" if len(set(values)) <= 12 else "histogram"
    chart = next((name for name, (words, _) in _CHARTS.items() if says(text, words)), usual)
    title = f"{_CHARTS[chart][1]} of the data"
    fields: dict[str, Any] = {"type": chart, "series": [{"values": values}], "blank": question}
    if chart == "histogram" and (
        bars := re.search(rf"(?i)\b(\d\d?|{'|'.join(_COUNTS)}) (?:bars|bins|classes)", text)
    ):
        fields["bins"] = _COUNTS.get(bars[1].lower()) or int(bars[1])
    elif chart == "histogram" and all(map(float.is_integer, values)) and max(values) - min(values) <= 15:
        # Each whole number has a bar of its own, centred on it.
        fields |= {"binWidth": 1, "binStart": min(values) - 0.5}
    yield {"kind": "chart", "title": title, **fields}
