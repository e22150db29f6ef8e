"""Tells what a lesson teaches from its quizzes, glossaries, objectives and the like."""

import re

from lessons.text import Document

_ASIDE = re.compile(
    r"(?:key |learning |review |further )?(?:takeaways|objectives|questions|reading|terms|points)|summary|quiz"
    r"|glossary|references|exercises|homework|assignment",
    re.IGNORECASE,
)


def teaching_blocks(document: Document) -> set[int]:
    """The indices of the blocks that teach."""
    sections = (s for s in document.sections if not any(map(_ASIDE.fullmatch, s.path)))
    return {block for section in sections for block in section.blocks}
