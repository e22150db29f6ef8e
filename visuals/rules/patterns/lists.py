"""Nested lists and lists of terms, where a figure adds more than boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lessons.text import Block
from visuals.rules.find import MOST_MEMBERS, Find, Member, are_distinct, as_comparison, as_tree
from visuals.rules.items import Item, all_named, items_of
from visuals.rules.names import size, trimmed
from visuals.rules.reading import Reading
from visuals.rules.siblings import family

_WHY_NESTED = "The lesson nests groups inside groups, and a tree shows what belongs where."
_WHY_GROUP = "The lesson lists the members of a group, and one figure shows them all together."
_WHY_KIN = "The lesson lists terms that are easy to confuse, and a table sets them side by side."
_MOST_NODES = 18
_LONGEST_LEAD_IN = 12


def lists(reading: Reading) -> Iterator[Find]:
    for block in reading.blocks("list"):
        items = items_of(block, reading)
        if not 2 <= len(items) <= MOST_MEMBERS:
            continue
        if members := nested(items):
            yield _tree(block, members, reading, _WHY_NESTED, is_sure=block.node.type == "bullet_list")
        elif (members := all_named(items)) and are_distinct(members):
            yield _flat(block, items, members, reading)


def nested(items: Sequence[Item]) -> list[Member]:
    """The items as branches, if most have named items of their own and the whole is small enough to draw."""
    members = _branches(items) if sum(len(item.children) > 1 for item in items) * 2 > len(items) else []
    nodes = [each for member in members for _, each in member.walk()]
    return members if len(nodes) < _MOST_NODES and are_distinct(nodes) else []


def _branches(items: Sequence[Item]) -> list[Member]:
    members = all_named(items, 5) if not any(item.is_practical for item in items) else []
    branches = []
    for item, member in zip(items, members, strict=False):
        children = _branches(item.children)
        if len(children) != len(item.children):
            return []
        branches.append(replace(member, children=tuple(children)))
    return branches


def _flat(block: Block, items: Sequence[Item], members: Sequence[Member], reading: Reading) -> Find:
    lexicon = reading.lexicon
    is_explained = all(size(member.detail) >= 3 for member in members)
    is_fit = is_explained and not any(item.is_practical or item.children for item in items)
    families = {family(member.name, lexicon) for member in members}
    if is_explained and len(families) == 1 and all(families):
        title = reading.title_of([member.name for member in members], block.index)
        return as_comparison(title, members, lexicon).at(block.index, _WHY_KIN, 4.5, loose=not is_fit)
    lead_in = _lead_in(block, reading)
    names_a_group = lexicon.pattern(r"<kinds>|<parts>|<through>$").search(
        lead_in.name if lead_in else reading.heading(reading.section_of(block.index))
    )
    is_first = lead_in or reading.section_of(block.index).blocks.start >= block.index - 2
    is_sure = is_fit and len(members) > 2 and bool(names_a_group and is_first)
    return _tree(block, members, reading, _WHY_GROUP, is_sure=is_sure)


def _tree(block: Block, members: Sequence[Member], reading: Reading, why: str, *, is_sure: bool) -> Find:
    section = reading.section_of(block.index)
    heading = reading.heading(section)
    root = _lead_in(block, reading) or Member(heading, "", tuple(reading.sentences(section.blocks.start)[:1]))
    shape = as_tree(heading, replace(root, children=tuple(members)), "hierarchy")
    return shape.at(block.index, why, 5.5 if why == _WHY_NESTED else 4, loose=not is_sure)


def _lead_in(block: Block, reading: Reading) -> Member | None:
    """The words that the items complete, if they are few and need nothing before them."""
    sentence, lexicon = reading.lead_in(block), reading.lexicon
    if (
        not sentence
        or not sentence.text.endswith((":", "："))
        or not 2 <= size(sentence.text) <= _LONGEST_LEAD_IN
    ):
        return None
    if lexicon.opens("pointers", sentence.text) or lexicon.opens("speakers", sentence.text):
        return None
    words = lexicon.pattern(r"\s*<are>$").sub("", trimmed(sentence.text))
    return Member(words, "", (sentence,)) if words else None
