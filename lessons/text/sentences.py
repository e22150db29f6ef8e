"""Where sentences end, in any script."""

import re
from collections.abc import Iterator

from .maths_syntax import MATHS

CLOSING = "\"'”’»›)\\]）】」』》"
# Chinese and Japanese put no space after a sentence; every other script here does.
END = re.compile(rf"[。！？｡]++[{CLOSING}]*+|(?<![.!?…])[.!?…؟۔।॥։።፧။។]++[{CLOSING}]*+(?:\[\d+\])*+(?=\s)")
LAST_WORD = re.compile(r"[^\s(\[“\"'‘]*$")
NEXT_WORD = re.compile(r"\s+[\"'“‘«(\[¿¡]*(\S{1,20})")
GERMAN_ORDINAL = re.compile(r"\b(?:[Aa]m|[Ii]m|[Vv]om|[Zz]um|dem) \d\d?$")
DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")

NEVER_LAST = {
    "approx", "bzw", "ca", "capt", "cf", "col", "dr", "dra", "e.g", "gen", "ggf", "gov", "hon", "i.e", "lt",
    "maj", "messrs", "mlle", "mme", "mr", "mrs", "mt", "p.ej", "pres", "prof", "rev", "sen", "sgt", "sr",
    "sra", "srta", "st", "v", "vgl", "viz", "vs", "z.b",
}  # fmt: skip
BEFORE_A_NUMBER = {
    "abb", "al", "apr", "art", "aug", "b", "c", "ch", "chap", "d", "dec", "ed", "eq", "eqs", "est", "ex",
    "feb", "fig", "figs", "jan", "jul", "jun", "mar", "no", "nos", "nov", "nr", "oct", "p", "pág", "pp",
    "ref", "sec", "sep", "sept", "tab", "vol",
}  # fmt: skip
# After "U.S." or "vitamin C.", a capital proves nothing, but these words do not continue a name.
OPENERS = {
    "A", "After", "Also", "An", "And", "As", "At", "Because", "Both", "But", "By", "Each", "For", "He", "Her",
    "His", "How", "However", "I", "If", "In", "It", "Its", "Many", "Most", "Now", "On", "She", "Since", "So",
    "Some", "That", "The", "Their", "Then", "There", "Therefore", "These", "They", "This", "Those", "Thus",
    "To", "We", "What", "When", "Which", "While", "Why", "You",
}  # fmt: skip


def split_sentences(text: str) -> list[str]:
    """The sentences of plain text. A blank line ends one; nothing inside `$…$` does."""
    sentences = []
    for paragraph in re.split(r"\n[ \t\r]*\n", text):
        masked = MATHS.sub(lambda maths: opaque(maths[0]), paragraph)
        sentences += [" ".join(paragraph[start:end].split()) for start, end in sentence_spans(masked)]
    return sentences


def opaque(text: str) -> str:
    """A stand-in of the same length for code or maths, which may start a sentence but holds no end of one."""
    return "\ufffc" * len(text)


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in [*(stop.end() for stop in END.finditer(text) if _ends_sentence(text, stop)), len(text)]:
        sentence = text[start:end]
        if sentence.strip():
            yield end - len(sentence.lstrip()), start + len(sentence.rstrip())
        start = end


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop[0][0] not in ".!?…":
        return True
    following = NEXT_WORD.match(text, stop.end())
    if not following:
        return True
    after = following[1]
    # "mRNA" and "pH" may start a sentence.
    if (after[0].islower() and after.islower()) or after[0] in ".,;:":
        return False
    if stop[0] != ".":
        return True
    before = text[max(0, stop.start() - 24) : stop.start()]
    last = LAST_WORD.search(before)
    word = last[0] if last else ""
    if word.lower() in NEVER_LAST and not word.isupper():
        return False
    if word.lower() in BEFORE_A_NUMBER and after[0].isdigit():
        return False
    if word.isdigit() and before.strip() == word:
        return False
    if GERMAN_ORDINAL.search(before):
        return False
    is_initial = len(word) == 1 and word.isupper() and not before[:-1].rstrip()[-1:].isdigit()
    if is_initial or DOTTED.fullmatch(word) or word in ("Jr", "Inc", "Co", "Ltd"):
        return after.rstrip(",") in OPENERS
    return True
