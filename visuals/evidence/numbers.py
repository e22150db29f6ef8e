"""The numbers and dates in a text, however they are written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from lessons.text.likeness import UNSPACED
from visuals.evidence import vocabulary
from visuals.evidence.words import fold

COUNTS = {word: n for line in vocabulary.COUNTING for n, word in enumerate(fold(line).split(), start=2)}
MONTHS = {name: n for n, names in enumerate(vocabulary.MONTHS, start=1) for name in fold(names).split()}
_TENS = {word: 10 * n for n, word in enumerate(vocabulary.TENS.split(), start=2)}
_SCALES = {word: scale for scale, words in vocabulary.SCALES.items() for word in fold(words).split()}
_IMPLIED = {word: n for n, words in vocabulary.IMPLIED_NUMBERS.items() for word in fold(words).split()}

_LETTER = rf"[^\W\d_{UNSPACED}]"
_SCALE = rf"(?:{'|'.join(_SCALES)})(?!{_LETTER})"
_MONTH = rf"(?<!{_LETTER})(?:{'|'.join(MONTHS)})(?!{_LETTER})"
_DAY = r"(?<![\d.,:])\d\d?(?![.,:]?\d)"
_BEFORE_CHRIST = r" ?(?:b\.?c\.?e?|a\. ?c|v\. ?chr|av\. ?j|ق\.? ?م)\b"
# Digits that follow a letter belong to a name, such as CO2 or M1.
_DIGITS = re.compile(
    r"(?P<sign>(?<![^\s(\[{〈⟨=:|,;^])-)?(?<![a-z\d])"
    r"(?P<digits>\d{1,3}(?: \d{3})+(?![\d])(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.)])\.\d+)"
    rf"(?: ?(?P<scale>{_SCALE})|(?P<era>{_BEFORE_CHRIST}))?"
)
# Brackets round numbers and single letters, with no words.
_NO_WORD = r"(?:[^\w()\[\]{}]|\d|[a-z](?![a-z]))*"
_OPENED = re.compile(rf"[(\[{{〈⟨<]{_NO_WORD}$")
_CLOSED = re.compile(rf"{_NO_WORD}[)\]}}〉⟩>]")
_SPELLED = re.compile(
    rf"(?<!{_LETTER})(?:(?P<tens>{'|'.join(_TENS)})(?:[- ](?P<unit>one|{'|'.join(list(COUNTS)[:8])}))?"
    rf"|(?:ال|و)?(?P<count>{'|'.join(COUNTS)}))(?!{_LETTER})(?: (?P<scale>{_SCALE}))?"
    rf"|(?P<han>[{vocabulary.HAN_DIGITS}]?十[{vocabulary.HAN_DIGITS}]?|[两{vocabulary.HAN_DIGITS[1:]}])"
    r"(?=[个個种種类類颗条次层年天位名大つ])"
)
_NAMED_DATE = re.compile(
    rf"(?:(?P<before>{_DAY})(?:st|nd|rd|th|er|\.)? (?:of |de )?)?(?P<month>{_MONTH})"
    rf"(?:\.? (?P<after>{_DAY})|(?P<year>[.,]? (?:of |de )?\d{{3}}))?"
)
_NUMERIC_DATE = re.compile(r"(?<=\d{4}-)(\d\d)-(\d\d)(?!\d)|(?<!\d)(\d\d?) ?月(?: ?(\d\d?) ?[日号])?")
# Before a date these are ordinary words as well.
_DOUBTFUL_MONTHS = {"may", "mar", "march", "mars", "marco", "mai", "jan", "sept", "august", "julio", "dec"}


class Sort(Enum):
    """A number competes only with others of its sort: a year in a sentence says nothing against a size."""

    AMOUNT = auto()
    YEAR = auto()
    DATE = auto()


@dataclass(frozen=True)
class Number:
    """`readings` are the values it may have: 1,500 is fifteen hundred, or one and a half in Spanish."""

    text: str
    readings: frozenset[str]
    sort: Sort = Sort.AMOUNT
    spelled: bool = False
    implies: frozenset[str] = frozenset()


def numbers_in(text: str) -> list[Number]:
    """Every number that the text shows. A day and its month count as one."""
    text = fold(text)
    dates = list(_dates(text))
    return dates + list(_numerals(_NUMERIC_DATE.sub(" ", text), dates)) + list(_spelled(text))


def values_in(text: str) -> frozenset[str]:
    """Every reading that the text bears out: "3 million" bears out 3 too, and "a pair" bears out 2."""
    values = {str(_IMPLIED[word]) for word in re.findall(r"\w+", fold(text)) if word in _IMPLIED}
    return frozenset(values.union(*(number.readings | number.implies for number in numbers_in(text))))


def is_number_word(word: str) -> bool:
    return any(word in words for words in (COUNTS, MONTHS, _TENS, _SCALES, {"st", "nd", "rd", "th"}))


def scale_in(heading: str) -> str:
    """The word that scales a column of figures, as in "$ billions"."""
    found = re.search(rf"(?<!{_LETTER}){_SCALE}", fold(heading))
    return found[0] if found else ""


def _dates(text: str) -> Iterator[Number]:
    for found in _NAMED_DATE.finditer(text):
        day = found["before"] or found["after"]
        if day or found["year"] or found["month"] not in _DOUBTFUL_MONTHS:
            yield _date(f"{day or ''} {found['month'].title()}".strip(), MONTHS[found["month"]], day)
    for found in _NUMERIC_DATE.finditer(text):
        yield _date(found[0], int(found[1] or found[3]), found[2] or found[4])


def _date(text: str, month: int, day: str | None) -> Number:
    if not day:
        return Number(text, frozenset({f"month {month}"}), Sort.DATE)
    parts = frozenset({f"month {month}", str(int(day))})
    return Number(text, frozenset({f"{int(day)} of {month}"}), Sort.DATE, implies=parts)


def _numerals(text: str, dates: list[Number]) -> Iterator[Number]:
    days = [value for date in dates for value in date.implies]
    year, year_end = "", 0
    for found in _DIGITS.finditer(text):
        digits = found["digits"]
        if digits.lstrip("0") in days:
            days.remove(digits.lstrip("0"))
            continue
        plain = frozenset((found["sign"] or "") + reading for reading in _readings(digits))
        if found["scale"]:
            yield Number(found[0], _scaled(plain, found["scale"]), implies=plain)
        elif found["era"]:
            yield Number(found[0].upper(), frozenset(f"{n} bc" for n in plain), Sort.YEAR, implies=plain)
        elif re.fullmatch(r"1\d{3}|20\d\d", found[0]):
            year, year_end = digits, found.end()
            yield Number(digits, plain, Sort.YEAR)
        elif year and len(digits) == 2 and text[year_end : found.start()] in {"-", "–", "/"}:
            yield Number(digits, frozenset({year[:2] + digits}), Sort.YEAR, implies=plain)
        else:
            # In "500–300 BC" the era is written once, for both years.
            shares_era = re.match(rf" ?(?:[-–]|to|and) ?\d+{_BEFORE_CHRIST}", text[found.end() :][:30])
            era = frozenset(f"{n} bc" for n in plain if shares_era)
            parts = frozenset(digits.split()) if " " in digits else frozenset()
            yield Number(found[0], plain, implies=era | parts | _listed(found))


def _listed(found: re.Match[str]) -> frozenset[str]:
    """The members of “(3,5)” or “3,5,7”, where a comma parts numbers and is no decimal point."""
    first, *rest = found["digits"].split(",")
    if not rest:
        return frozenset()
    before = found.string[max(found.start() - 40, 0) : found.start()]
    bracketed = _OPENED.search(before) and _CLOSED.match(found.string, found.end(), found.end() + 40)
    is_one_number = found["digits"] not in _readings(found["digits"])
    if is_one_number and not bracketed:
        return frozenset()
    signed = ((found["sign"] or "") + reading for reading in _readings(first))
    return frozenset(signed).union(*map(_readings, rest))


def _readings(digits: str) -> set[str]:
    digits = digits.replace(" ", "")
    readings = set()
    for group, point in (",.", ".,"):
        if re.fullmatch(rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d*)(?:[{point}]\d+)?", digits):
            readings.add(digits.replace(group, "").replace(point, "."))
    # Zeros are kept while the reading is in doubt, so that 4.18 does not pass for 4,180.
    if len(readings) == 1:
        return {_shortest(Decimal(readings.pop()))}
    return readings or {digits}


def _shortest(value: Decimal) -> str:
    text = f"{value:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _scaled(readings: frozenset[str], scale: str) -> frozenset[str]:
    amounts = (reading for reading in readings if re.fullmatch(r"-?\d{1,30}(?:\.\d+)?", reading))
    return frozenset(_shortest(Decimal(amount) * _SCALES[scale]) for amount in amounts) or readings


def _spelled(text: str) -> Iterator[Number]:
    for found in _SPELLED.finditer(text):
        if found["han"]:
            value = han_value(found["han"])
        elif found["tens"]:
            value = _TENS[found["tens"]] + (COUNTS.get(found["unit"], 1) if found["unit"] else 0)
        else:
            value = COUNTS[found["count"]]
        plain = frozenset({str(value)})
        readings = _scaled(plain, found["scale"]) if found["scale"] else plain
        yield Number(found[0], readings, spelled=True, implies=plain)


def han_value(numeral: str) -> int:
    """The value of a Chinese numeral below one hundred."""
    tens, ten, units = numeral.replace("两", "二").rpartition("十")
    value = {digit: n for n, digit in enumerate(vocabulary.HAN_DIGITS, start=1)}
    return (10 * value.get(tens, 1) if ten else 0) + value.get(units, 0)
