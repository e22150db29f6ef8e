"""A heading that names things side by side, as "Mass and weight" does, over a definition of each."""

from collections.abc import Iterator, Sequence

from lessons.text import Section, Sentence
from visuals.rules.definitions import defines, stated_by
from visuals.rules.find import Find, Member, are_distinct, as_comparison
from visuals.rules.names import is_name, series, without_article
from visuals.rules.reading import Reading

_WHY = "The heading sets terms side by side, and a table shows what each one means."


def paired_headings(reading: Reading) -> Iterator[Find]:
    everything = [sentence for prose in reading.prose.values() for sentence in prose]
    yield from _defined(reading.title, everything, reading)
    for section in reading.document.sections:
        if section.heading:
            yield from _defined(reading.heading(section), _under(section, reading), reading)


def _under(section: Section, reading: Reading) -> list[Sentence]:
    return [s for each in [section, *reading.subsections(section)] for s in reading.prose[each.index]]


def _defined(heading: str, sentences: Sequence[Sentence], reading: Reading) -> Iterator[Find]:
    lexicon = reading.lexicon
    listed = heading.rpartition(": ")[2].rstrip("?")
    names = next(filter(None, (series(listed, count, lexicon) for count in (2, 3, 4))), [])
    members: list[Member] = []
    for name in (without_article(each, lexicon) for each in names):
        found = next((s for s in sentences if defines(s, name, lexicon)), None) if is_name(name, 3) else None
        if not found or not (member := stated_by(name, found, reading)):
            return
        members.append(member)
    if members and are_distinct(members) and len({member.detail for member in members}) == len(members):
        block = max(member.sources[-1].block for member in members)
        title = reading.title_of([member.name for member in members], block)
        yield as_comparison(title, members, lexicon).at(block, _WHY, 5.2)
