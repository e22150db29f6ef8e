"""Tables that GitHub would not read: kramdown's, which need no header, and pandoc's grid and simple ones."""

import re
from itertools import pairwise, takewhile
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit

from .writing import element, emit_line, emit_markdown, line_at

SEPARATOR = re.compile(r"(?=.*[-=])[-=+|: ]+")
GRID_RULE = re.compile(r"\+(?:[-=:]++\+)++")
DASHES = re.compile(r"-{3,}+(?: ++-{3,}+)++")


def plugin(md: MarkdownIt) -> None:
    md.block.ruler.after("code", "other_table", _table)
    md.block.ruler.after("code", "table_caption", _caption)


def _caption(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """pandoc's `: Caption`, on the line after next from its table."""
    line = line_at(state, start)
    if not line.startswith(": ") or start < 2 or not line_at(state, start - 2).startswith(("|", "+")):
        return False
    emit_line(state, "p", line[2:])
    state.line = start + 1
    return True


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first, second = line_at(state, start), line_at(state, start + 1) if start + 1 < end else ""
    if GRID_RULE.fullmatch(first):
        read, belongs = _grid, r"[+|]"
    elif first.startswith("|") and second.startswith(("|", "{:")) and first.count("|") > 1:
        read, belongs = _piped, r"[+|]"
    elif DASHES.fullmatch(second) and "  " in first:
        read, belongs = _simple, r"\S"
    else:
        return False
    count = sum(1 for _ in takewhile(lambda n: re.match(belongs, line_at(state, n)), range(start, end)))
    lines = state.getLines(start, start + count, state.blkIndent, False).split("\n")
    header_rows, rows = read(lines)
    with element(state, "table"):
        for number, row in enumerate(rows):
            with element(state, "tr"):
                for cell in row:
                    with element(state, "th" if number < header_rows else "td"):
                        if "\n" in cell.strip():
                            emit_markdown(state, dedent(cell))
                        else:
                            emit_line(state, "span", cell)
    state.line = start + count
    return True


def _piped(lines: list[str]) -> tuple[int, list[list[str]]]:
    rows: list[list[str]] = []
    header_rows = 0
    for line in lines:
        if not SEPARATOR.fullmatch(line):
            rows.append(escapedSplit(line.strip().removeprefix("|").removesuffix("|")))
        elif "=" not in line:
            header_rows = header_rows or len(rows)
    return header_rows, rows


def _grid(lines: list[str]) -> tuple[int, list[list[str]]]:
    rows: list[list[str]] = []
    header_rows, is_new = 0, True
    for line in map(str.strip, lines):
        if line.startswith("+"):
            is_new = True
            header_rows = header_rows or (len(rows) if "=" in line else 0)
            continue
        cells = escapedSplit(line[1:].removesuffix("|"))
        if is_new or len(cells) != len(rows[-1]):
            rows.append(cells)
        else:
            rows[-1] = [f"{above}\n{cell}" for above, cell in zip(rows[-1], cells, strict=True)]
        is_new = False
    return header_rows, rows


def _simple(lines: list[str]) -> tuple[int, list[list[str]]]:
    starts = [0, *(dashes.start() for dashes in re.finditer("-+", lines[1]))]
    columns = list(pairwise([0, *starts[2:], None]))
    return 1, [
        [line[left:right] for left, right in columns] for line in lines if not SEPARATOR.fullmatch(line)
    ]
