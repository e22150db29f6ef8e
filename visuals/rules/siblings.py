"""Signs that names belong side by side."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from visuals.rules.lexicon import Lexicon
from visuals.rules.names import MOST_WORDS, Key, key_of, without_article

# Greek and Latin prefixes that science uses, in most languages, to tell opposites apart.
_PREFIX = re.compile(
    r"^(?:mi[ck]ro|ma[ck]ro|endo|exo|ecto|h[yi]po|h[yi]per|iso|homo|hetero|auto|mono|pol[yi]|uni|multi"
    r"|pro(?=[ck]ar)|eu|intra|inter|extra|non|un|an(?=a)|in(?=(?:el|org|dep|dir|vert|vol|sol)))(?=\w{4})"
)


def family(name: str, lexicon: Lexicon) -> str:
    """What "kinetic energy" shares with "potential energy", and "endothermic" with "exothermic"."""
    key = key_of(name)
    if not key:
        return ""
    if not lexicon.spaced and len(key[-1]) == 1:
        return "".join(key[-2:]) if len(key) > 2 else ""
    if len(key) == 1:
        return f"-{_PREFIX.sub('', key[0])}"
    has_head_first = lexicon.head == "first" or lexicon.says("of", name)
    return key[0] if has_head_first else key[-1]


def named_together(text: str, names: Container[Key], lexicon: Lexicon) -> Iterator[tuple[Key, Key]]:
    """The neighbours in each series such as "conduction, convection and radiation"."""
    for left, right in pairwise(lexicon.pattern(r"[,،]?\s?<conjunctions>").split(text)):
        following = key_of(without_article(right[:120].strip(), lexicon))
        later = next((following[:n] for n in range(MOST_WORDS, 0, -1) if following[:n] in names), None)
        for piece in reversed(re.split("[,，、،]", left[-400:])):
            words = key_of(without_article(piece.strip(), lexicon))
            earlier = next((words[-n:] for n in range(MOST_WORDS, 0, -1) if words[-n:] in names), None)
            # "Physical and chemical changes" names physical changes too.
            if later and not earlier and (shared := (*words[-1:], *later[1:])) in names and len(later) > 1:
                earlier = shared
            if not later or not earlier or earlier == later:
                break
            yield earlier, later
            later = earlier if words == earlier else None
