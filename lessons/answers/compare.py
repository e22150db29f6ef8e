"""Whether a text is an answer, for marking, or holds it, for the guard."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from lessons.answers.amounts import Amount, amounts_in
from lessons.answers.notation import plain
from lessons.text.likeness import UNSPACED

_POINT = regex.compile(
    r"[(\[](?&part)(?:[,;](?&part))++[)\]](?(DEFINE)(?P<part>(?:[^()\[\],;]|\((?&part)\))++))"
)
_LABEL = re.compile(r"(?<![\w^+*/-])(?:[a-z]{1,3}'?|[a-z]\([a-z]\)) ?=")
_FILLERS = {"a", "an", "the", "and", "or", "about", "units", "unit"}
_LETTERED = re.compile(r"\(?([A-Ha-h])[).:]\s*(.+)", re.DOTALL)
_UNSPACED = re.compile(f"[{UNSPACED}]")


def meant(answer: str, choices: Sequence[str] = ()) -> str:
    """The choice that an answer such as “C” stands for, without its letter; else the answer itself."""
    answer = answer.strip()
    lettered = [_LETTERED.fullmatch(choice.strip()) for choice in choices]
    texts = [found[2] for found in lettered if found] if all(lettered) else [c.strip() for c in choices]
    for choice, text in zip(choices, texts, strict=True):
        if answer in (choice.strip(), text):
            return text
    letter = answer.strip("(). ").upper()
    if len(letter) == 1 and 0 <= ord(letter) - ord("A") < len(texts):
        return texts[ord(letter) - ord("A")]
    return answer


def same_answer(attempt: str, answer: str) -> bool:
    """Whether the attempt is the answer, in any equal form. Only a point's coordinates have an order."""
    if _wording(plain(attempt)) == _wording(plain(answer)):
        return bool(attempt.strip())
    ordered = bool(_POINT.search(plain(answer))) or ":" in answer
    return any(
        _same_statement(tried, right, ordered)
        for tried in _readings(plain(attempt))
        for right in _readings(plain(answer))
    )


def _same_statement(tried: str, right: str, ordered: bool) -> bool:
    (said, said_words), (wanted, wanted_words) = _parts(tried), _parts(right)
    if not wanted or len(said) != len(wanted):
        return False
    signs = {word for word in said_words ^ wanted_words if not word.isalpha() or word == "not"}
    # A noun after the number, as in “12 apples”, may be left out.
    if signs or not (said_words <= wanted_words or not wanted_words):
        return False
    if not ordered:
        said, wanted = (sorted(each, key=lambda amount: amount.value) for each in (said, wanted))
    return all(_marks_right(a, b) for a, b in zip(said, wanted, strict=True))


def _parts(text: str) -> tuple[list[Amount], set[str]]:
    """The amounts, and the words and inequality signs round them."""
    text = _LABEL.sub(" ", text)
    amounts = list(amounts_in(text))
    for amount in reversed(amounts):
        text = f"{text[: amount.span[0]]} {text[amount.span[1] :]}"
    text = text.replace("<=", "≤").replace(">=", "≥")
    return amounts, set(re.findall(r"[^\W\d_]{2,}|[<>≤≥≠±∞]", text)) - _FILLERS


def _marks_right(tried: Amount, right: Amount) -> bool:
    if _same_size(tried, right):
        return True
    if tried.unit and right.unit and tried.unit != right.unit:
        return False
    rounded = right.places is None and (tried.places or 0) >= 2 and _rounds_to(right, tried)
    return _close(tried.value, right.value) or rounded


@dataclass(frozen=True)
class Answer:
    """An answer to look for. What the `question` itself gives is no secret."""

    text: str
    question: str = ""

    def is_in(self, text: str, *, number_words: bool = True) -> bool:
        said, answer, given = plain(text, number_words=number_words), plain(self.text), plain(self.question)
        if secrets := _secrets(answer):
            return any(_states(said, secret) and not _states(given, secret) for secret in secrets)
        return _has_phrase(said, answer) and not _has_phrase(given, answer)


def _secrets(answer: str) -> list[list[Amount]]:
    """Each value of an answer gives it away, but a point takes all its coordinates."""
    points = [list(amounts_in(point[0])) for point in _POINT.finditer(answer)]
    rest = amounts_in(_readings(_POINT.sub(" ", answer))[-1])
    return [*filter(None, points), *([amount] for amount in rest)]


def _states(text: str, secret: Sequence[Amount]) -> bool:
    """Whether the text has these amounts, one after another."""
    for reading in _readings(text):
        amounts = list(amounts_in(reading))
        if len(secret) == 1:
            # “10-12” is a range as well as a difference.
            terms = [term for amount in amounts for term in amount.terms]
            amounts += [*terms, *(replace(term, value=abs(term.value)) for term in terms)]
        for start in range(len(amounts) - len(secret) + 1):
            if all(map(_gives_away, amounts[start : start + len(secret)], secret)):
                return True
    return False


def _gives_away(said: Amount, secret: Amount) -> bool:
    if _close(said.value, secret.value) or _same_size(said, secret):
        return True
    inexact = not (said.algebraic or secret.algebraic)
    return inexact and any(
        bool(rough.places) and abs(rough.value) * 10 ** (rough.places or 0) >= 10 and _rounds_to(exact, rough)
        for exact, rough in [(secret, said), (said, secret)]
        if exact.places is None or exact.places > (rough.places or 0)
    )


def _same_size(one: Amount, other: Amount) -> bool:
    (dimension, size), (other_dimension, other_size) = one.unit or ("", 1), other.unit or ("", 1)
    return dimension == other_dimension and _close(one.value * size, other.value * other_size)


def _close(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)


def _rounds_to(exact: Amount, rough: Amount) -> bool:
    return abs(exact.value - rough.value) <= 0.5000001 * 10.0 ** -min(rough.places or 0, 15)


def _readings(text: str) -> list[str]:
    """A comma between digits may part two numbers, mark thousands, or be a decimal point. Likeliest last."""
    thousands = re.sub(r"(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?!\d)", lambda n: re.sub("[, ]", "", n[0]), text)
    decimal = re.sub(r"(?<![\d.,])(\d+),(\d+)(?![\d]|[.,]\d)", r"\1.\2", text)
    return list(dict.fromkeys([text, decimal, *([thousands] if thousands != text else [])]))


def _wording(text: str, kept: Collection[str] = ()) -> list[str]:
    """Without articles, but for those in `kept`. The "A" of "vitamin A" is none, as no word follows it."""
    words = re.findall(r"\d*\.\d+|\w+|[^\w\s.,!?'\"“”‘’。]", text)
    articles = {"a", "an", "the"}.difference(kept)
    return [word for word, after in pairwise([*words, ""]) if word not in articles or not after[:1].isalnum()]


def _has_phrase(text: str, phrase: str) -> bool:
    wanted = _wording(phrase)
    words = _wording(text, kept=wanted)
    if _UNSPACED.search(phrase):
        return "".join(wanted) in "".join(words)
    # A lone letter names a point or a choice, which the figure has to show with all the others.
    if not wanted or (len(wanted) == 1 and len(wanted[0]) == 1):
        return False
    return any(words[start : start + len(wanted)] == wanted for start in range(len(words)))
