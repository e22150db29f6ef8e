"""Things that are each described under the same headings, such as "Cost" and "Speed", become a comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lessons.text import Section
from visuals.figures.kinds.table import Table
from visuals.rules.find import Find, Member, are_distinct
from visuals.rules.items import Item, all_named, items_of, named
from visuals.rules.names import capitalised, is_name, key_of
from visuals.rules.reading import Reading

_WHY = "The lesson describes several things under the same headings, and a table lines them up."
_SIZES = range(2, 7)
_MOST_COLUMNS = 4


def shared_fields(reading: Reading) -> Iterator[Find]:
    for block in reading.blocks("list"):
        items = items_of(block, reading)
        names = all_named(items) if all(item.children for item in items) else []
        things = [
            replace(name, children=_fields(item.children)) for name, item in zip(names, items, strict=False)
        ]
        yield from _compared(things, block.index, reading)
    for section in reading.document.sections:
        described = [(each, _fields_of(each, reading)) for each in reading.subsections(section)]
        described = [(each, fields) for each, fields in described if fields]
        things = [
            Member(reading.heading(each), "", tuple(reading.sentences(each.blocks.start)), fields)
            for each, fields in described
        ]
        if things:
            yield from _compared(things, described[-1][0].blocks[-1], reading)


def _fields(items: Sequence[Item]) -> tuple[Member, ...]:
    is_plain = not any(item.is_practical or item.children for item in items)
    fields = all_named(items, 3) if is_plain else []
    return (
        tuple(fields)
        if all(field.detail and field.detail != item.text for field, item in zip(fields, items, strict=False))
        else ()
    )


def _fields_of(section: Section, reading: Reading) -> tuple[Member, ...]:
    """A section's one list of fields, or its paragraphs that open with a bold one."""
    blocks = [reading.document.blocks[n] for n in section.blocks if n in reading.teaching]
    lists = [block for block in blocks if block.kind == "list"]
    if lists:
        return _fields(items_of(lists[0], reading)) if len(lists) == 1 else ()
    paragraphs = (reading.sentences(block.index) for block in blocks if block.kind == "paragraph")
    return _fields([Item(tuple(each)) for each in paragraphs if each and each[0].terms and named(each, 3)])


def _compared(things: Sequence[Member], block: int, reading: Reading) -> Iterator[Find]:
    headings = {tuple(key_of(field.name) for field in thing.children) for thing in things}
    if len(things) not in _SIZES or len(headings) != 1 or len(things[0].children) not in _SIZES:
        return
    if not are_distinct(things) or not all(is_name(thing.name) for thing in things):
        return
    heads = [[Member(""), *things[0].children]]
    grid = heads + [
        [thing, *(replace(f, name=capitalised(f.detail)) for f in thing.children)] for thing in things
    ]
    # Whichever are fewer go across.
    if len(things) <= len(things[0].children):
        grid = [list(row) for row in zip(*grid, strict=True)]
    if len(grid[0]) <= _MOST_COLUMNS + 1:
        title = reading.title_of([thing.name for thing in things], block)
        columns, *rows = [[cell.label for cell in row] for row in grid]
        cited = {f"rows.{r}.{c}": cell.cited for r, row in enumerate(grid[1:]) for c, cell in enumerate(row)}
        yield Find(Table(title=title, columns=columns, rows=rows), "comparison", block, _WHY, 7.8, cited)
