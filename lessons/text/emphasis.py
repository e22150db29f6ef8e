"""Emphasis next to punctuation, which CommonMark allows only after a space."""

import re
from collections.abc import Callable

from markdown_it.rules_inline import StateInline, emphasis

CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]")


def lenient_emphasis(
    is_neighbour: Callable[[str], object] = CJK.match,
) -> Callable[[StateInline, bool], bool]:
    """A rule that reads `**“细胞”**是` as bold: Chinese has no space to put there."""

    def rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not emphasis.tokenize(state, silent):
            return False
        before, after = state.src[start - 1 : start], state.src[state.pos : state.pos + 1]
        if state.src[start] == "*" and before.strip() and after.strip():
            for delimiter in state.delimiters[start - state.pos :]:
                delimiter.open = delimiter.open or bool(is_neighbour(before))
                delimiter.close = delimiter.close or bool(is_neighbour(after))
        return True

    return rule
