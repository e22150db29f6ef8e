"""Runs the rules over a lesson."""

from collections.abc import Iterator

from lessons.text import Document
from visuals.figures import default_alt_text
from visuals.figures.kinds.table import Table
from visuals.rules.candidate import Candidate
from visuals.rules.teaching import teaching_blocks

RULES_VERSION = "1"


def find_candidates(document: Document, *, title: str, language: str) -> list[Candidate]:
    """The figures worth proposing unasked, best first."""
    return list(_defined_terms(document, title, language))


def candidates_near(document: Document, block: int, *, title: str, language: str) -> list[Candidate]:
    """The figures for the section that holds a block."""
    section = document.sections[document.blocks[block].section]
    return [each for each in _defined_terms(document, title, language) if each.block in section.blocks]


def _defined_terms(document: Document, title: str, language: str) -> Iterator[Candidate]:
    teaching = teaching_blocks(document)
    for section in document.sections:
        defining = [
            sentence
            for sentence in document.sentences
            if sentence.section == section.index
            and sentence.block in teaching
            and sentence.terms
            and sentence.text.startswith(f"{sentence.terms[0]} is ")
        ]
        if 3 <= len(defining) <= 6:
            rows = [[sentence.terms[0], sentence.text] for sentence in defining]
            figure = Table(title=(section.heading or title)[:120], columns=["", ""], rows=rows)
            why = "The lesson defines these terms side by side."
            cited = {f"rows.{n}.1": [sentence.index] for n, sentence in enumerate(defining)}
            alt_text = default_alt_text(figure, language)
            yield Candidate(figure, "comparison", defining[-1].block, why, alt_text, alt_text, cited)
