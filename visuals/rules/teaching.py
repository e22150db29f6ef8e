"""Tells what a lesson teaches from its quizzes, glossaries, objectives and lists of links."""

import re

from markdown_it.tree import SyntaxTreeNode

from lessons.text import Block, Document
from visuals.rules.lexicon import lexicons

_ASIDE_CALLOUTS = {
    "answer", "challenge", "checklist", "discussion", "exercise", "instructor", "keypoints", "objectives",
    "prereq", "question", "questions", "quiz", "seealso", "solution", "summary",
}  # fmt: skip
_LONGEST_HEADING = 80
_LONGEST_LEAD_IN = 120


def teaching_blocks(document: Document) -> set[int]:
    """The indices of the blocks that teach."""
    sections = (s for s in document.sections if not any(is_headed("asides", each) for each in s.path))
    blocks = [document.blocks[index] for section in sections for index in section.blocks]
    teaching = {block.index for block in blocks if not _is_aside(block)}
    for block in blocks:
        if block.kind == "list" and block.index and _announces_aside(document.blocks[block.index - 1]):
            teaching -= {block.index - 1, block.index}
    return teaching


def is_headed(cue: str, heading: str) -> bool:
    """In any language, since translations often keep some headings as they were."""
    if len(heading) > _LONGEST_HEADING:
        return False
    words = " ".join(re.findall(r"[\w\u064b-\u0652]+", heading)).lstrip("0123456789 ")
    return any(lexicon.pattern(f"<{cue}>").fullmatch(words) for lexicon in lexicons().values())


def linked_share(node: SyntaxTreeNode) -> float:
    """How much of a node's text is the text of links."""
    linked = sum(_length(each) for each in node.walk() if each.type == "link")
    return linked and linked / _length(node)


def _length(node: SyntaxTreeNode) -> int:
    return sum(len(each.content) for each in node.walk() if each.type in ("text", "code_inline"))


def _is_aside(block: Block) -> bool:
    if block.kind == "callout":
        return block.node.info in _ASIDE_CALLOUTS or is_headed("asides", block.text.partition("\n")[0])
    if block.kind in ("list", "paragraph"):
        return linked_share(block.node) > 0.7
    return block.kind == "footnotes"


def _announces_aside(block: Block) -> bool:
    """A line such as "In this lesson you will learn:", or a bold one that stands for a heading."""
    if block.kind != "paragraph" or len(block.text) > _LONGEST_LEAD_IN:
        return False
    promises = block.text.endswith((":", "：")) and any(
        lexicon.says("promises", block.text) for lexicon in lexicons().values()
    )
    return promises or is_headed("asides", block.text)
