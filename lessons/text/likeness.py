"""How much of one text is in another, in any script."""

import re
import unicodedata
from itertools import pairwise

# Scripts that put no spaces between words are compared a character at a time.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|(?:(?![{UNSPACED}])[^\W_]|[\u0900-\u0963\u0966-\u0dff])+")
ACCENTS = re.compile("[\u0300-\u036f\u064b-\u065f]")

Features = frozenset[str | tuple[str, str]]


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    return WORD.findall(ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))


def features(text: str) -> Features:
    """Its words and pairs of words, so that order counts too."""
    found = words(text)
    return frozenset([*found, *pairwise(found)])


def share(part: Features, whole: Features) -> float:
    return len(part & whole) / len(part) if part else 0.0
