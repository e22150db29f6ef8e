"""Bold terms that are defined side by side become a comparison."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lessons.text import Sentence
from visuals.rules.definitions import Grade, glossary, grade, stated_by
from visuals.rules.find import MOST_MEMBERS, Find, Member, as_comparison
from visuals.rules.names import Key, is_name, key_of
from visuals.rules.reading import Reading
from visuals.rules.siblings import family, named_together

_WHY = "The lesson defines terms that are easy to confuse, and a table sets them side by side."
# Terms further apart than this many blocks are not side by side.
_REACH = 16


@dataclass(frozen=True)
class _Term:
    name: str
    sentence: Sentence
    grade: Grade

    @property
    def key(self) -> Key:
        return key_of(self.name)


def defined_terms(reading: Reading) -> Iterator[Find]:
    terms = _terms(reading)
    entries = glossary(reading)
    together = list(_together(terms, reading))
    paired = {key for pair in together for key in pair}
    for group in _groups(terms, [*together, *_kin(terms, reading), *_in_a_row(terms, reading)]):
        # Where the prose only mentions a term, the lesson's glossary may say what it is.
        members = _from_prose(group, reading) or _from_glossary(group, entries)
        if members and len(group) <= MOST_MEMBERS:
            is_sure = _is_sure(group, paired)
            yield _find(group, members, reading, 6 + min(len(group), 4) / 4, loose=not is_sure)
    yield from _whole_sections(terms, reading)


def _terms(reading: Reading) -> dict[Key, _Term]:
    """Each bold term, where the lesson says most about it."""
    terms: dict[Key, _Term] = {}
    for sentence in (each for prose in reading.prose.values() for each in prose):
        for name in filter(is_name, sentence.terms):
            term = _Term(name, sentence, grade(sentence, name, reading.lexicon))
            # A bold "Note:" opens a remark, and defines nothing.
            is_remark = sentence.text.partition(name)[2][:1] in ":：" and len(term.key) < 3
            if not is_remark and (term.key not in terms or term.grade > terms[term.key].grade):
                terms[term.key] = term
    return dict(sorted(terms.items(), key=lambda entry: entry[1].sentence.index))


def _together(terms: dict[Key, _Term], reading: Reading) -> Iterator[tuple[Key, Key]]:
    """Terms that the author names in one breath, or sets against each other."""
    lexicon = reading.lexicon
    for text in [reading.title, *(sentence.text for sentence in reading.document.sentences)] if terms else []:
        for first, second in named_together(text, terms, lexicon):
            is_kin = family(terms[first].name, lexicon) == family(terms[second].name, lexicon)
            if is_kin or (terms[first].grade and terms[second].grade):
                yield first, second
    for one, other in pairwise(term for term in terms.values() if term.grade):
        is_near = 0 < other.sentence.index - one.sentence.index <= 3
        if is_near and lexicon.opens("contrast", other.sentence.text):
            yield one.key, other.key


def _kin(terms: dict[Key, _Term], reading: Reading) -> Iterator[tuple[Key, Key]]:
    families = defaultdict(list)
    for term in terms.values():
        families[family(term.name, reading.lexicon)].append(term.key)
    return (pair for name, keys in families.items() if name for pair in pairwise(keys))


def _in_a_row(terms: dict[Key, _Term], reading: Reading) -> Iterator[tuple[Key, Key]]:
    """Three or more paragraphs running that each open by defining a term."""
    rows: list[list[_Term]] = []
    for term in terms.values():
        block = term.sentence.block
        least = Grade.DEFINES if reading.lexicon.cues else Grade.LEADS
        if term.grade >= least and reading.sentences(block)[0] == term.sentence:
            following = reading.after(rows[-1][-1].sentence.block) if rows else None
            if not following or following.index != block:
                rows.append([])
            rows[-1].append(term)
    return ((one.key, other.key) for row in rows if len(row) > 2 for one, other in pairwise(row))


def _groups(terms: dict[Key, _Term], pairs: Iterable[tuple[Key, Key]]) -> list[list[_Term]]:
    groups = {key: [term] for key, term in terms.items()}
    for first, second in pairs:
        is_near = abs(terms[first].sentence.block - terms[second].sentence.block) <= _REACH
        if is_near and groups[first] is not groups[second]:
            smaller, larger = sorted((groups[first], groups[second]), key=len)
            larger += smaller
            groups.update((term.key, larger) for term in smaller)
    distinct = {id(group): group for group in groups.values() if len(group) > 1}
    return [sorted(group, key=_place) for group in distinct.values()]


def _place(term: _Term) -> tuple[int, int]:
    return term.sentence.index, term.sentence.text.find(term.name)


def _is_sure(group: Sequence[_Term], paired: set[Key]) -> bool:
    """Two terms may share a word by chance, so a pair needs a second sign."""
    if len(group) > 2 or all(term.key in paired for term in group):
        return True
    first, second = group
    is_near = second.sentence.block - first.sentence.block <= 1
    return len(first.key) == len(second.key) and (is_near or first.grade == second.grade == Grade.DEFINES)


def _from_prose(group: Sequence[_Term], reading: Reading) -> list[Member]:
    if len({term.sentence.index for term in group}) < len(group) or not all(term.grade for term in group):
        return []
    members = [stated_by(term.name, term.sentence, reading) for term in group]
    return [member for member in members if member] if all(members) else []


def _from_glossary(group: Sequence[_Term], entries: dict[Key, Member]) -> list[Member]:
    members = [replace(entries[term.key], name=term.name) for term in group if term.key in entries]
    return members if len(members) == len(group) else []


def _whole_sections(terms: dict[Key, _Term], reading: Reading) -> Iterator[Find]:
    """Whatever a section defines, siblings or not."""
    sections = defaultdict(list)
    for term in terms.values():
        if term.grade:
            sections[term.sentence.section].append(term)
    for group in sections.values():
        if 2 <= len(group) <= MOST_MEMBERS and (members := _from_prose(group, reading)):
            yield _find(group, members, reading, 3, loose=True)


def _find(
    group: Sequence[_Term], members: Sequence[Member], reading: Reading, worth: float, *, loose: bool
) -> Find:
    block = group[-1].sentence.block
    title = reading.title_of([term.name for term in group], block)
    cited = [replace(m, sources=(*m.sources, t.sentence)) for m, t in zip(members, group, strict=True)]
    return as_comparison(title, cited, reading.lexicon).at(block, _WHY, worth, loose=loose)
