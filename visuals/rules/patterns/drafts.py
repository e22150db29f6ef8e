"""Ordinal words and bare subsections. They are too often wrong to propose, but give an editor a start."""

from collections.abc import Iterator

from visuals.rules.find import LONGEST_DETAIL, MOST_MEMBERS, Find, Member, as_process, as_tree, joined
from visuals.rules.reading import Reading

_WHY_ORDER = "These sentences open with words such as “first” and “then”, so they may be steps."
_WHY_OUTLINE = "A tree of this section's subsections shows what it covers."


def drafts(reading: Reading) -> Iterator[Find]:
    section = reading.asked
    if not section:
        return
    heading = reading.heading(section)
    ordered = [
        Member(joined([sentence]), "", (sentence,))
        for sentence in reading.prose[section.index]
        if reading.lexicon.opens("order", sentence.text) and len(sentence.text) <= LONGEST_DETAIL
    ]
    if 2 <= len(ordered) <= MOST_MEMBERS:
        yield as_process(heading, ordered).at(ordered[-1].sources[0].block, _WHY_ORDER, 2, loose=True)
    below = tuple(
        Member(reading.heading(each), "", tuple(reading.sentences(each.blocks.start)))
        for each in reading.subsections(section)
    )
    if 2 <= len(below) <= MOST_MEMBERS:
        tree = as_tree(heading, Member(heading, children=below), "hierarchy")
        yield tree.at(section.blocks[-1], _WHY_OUTLINE, 1, loose=True)
