"""Squares each table off to what Markdown can hold: one header row, and one line in every cell."""

import re
from copy import deepcopy

from lxml.html import HtmlElement

from lessons.errors import PictusError

from .tree import HEADINGS, each, first_child, is_empty, move_content, names_of, new, words_of

MAX_SPAN = 100
MAX_CELLS = 500_000
Row = list[HtmlElement]


def square_tables(root: HtmlElement, notes: list[str]) -> None:
    for figure in each(root, "figure"):
        if {"list-table", "csv-table"}.intersection(names_of(figure)):
            _list_as_table(figure)
    for table in each(root, "table"):
        rows = [row for row in table.iter("tr") if next(row.iterancestors("table")) is table]
        cells = [cell for row in rows for cell in row.iterchildren("td", "th")]
        is_layout = next(table.iterdescendants("table", *HEADINGS), None) is not None
        if is_layout or len(cells) < 2 or table.get("role") == "presentation":
            table.tag = "div"
            continue
        if any(_span(cell, "colspan") > 1 or _span(cell, "rowspan") > 1 for cell in cells):
            notes.append("Merged cells of a table were split.")
        _rebuild(table, [found for row in rows if (found := list(row.iterchildren("td", "th")))])
    # What is left of a table that only laid out the page.
    for part in each(root, "tr", "td", "th"):
        if part.get("squared") is None:
            part.tag = "div"


def _list_as_table(figure: HtmlElement) -> None:
    for rows in figure.findall("ul"):
        rows.tag = "table"
        for row in rows.findall("li"):
            row.tag = "tr"
            for cell in row.findall("ul/li"):
                cell.tag = "td"
                row.append(cell)


def _span(cell: HtmlElement, name: str) -> int:
    value = re.match(r"\d{1,4}", cell.get(name, "").strip())
    return min(max(int(value[0]), 1), MAX_SPAN) if value else 1


def _rebuild(table: HtmlElement, rows: list[Row]) -> None:
    # One cell across the top is the table's title.
    if len(rows) > 1 and len(rows[0]) == 1 and _span(rows[0][0], "colspan") > 1:
        table.addprevious(move_content(rows.pop(0)[0], new("figcaption")))
    header_rows = _header_rows(rows)
    grid = _grid(rows)
    width = max(map(len, grid))
    if width * len(grid) > MAX_CELLS:
        raise _too_large()
    columns = [[row[column] for row in grid[:header_rows] if column < len(row)] for column in range(width)]
    squared = [new("tr", children=map(_header_cell, columns), squared="")]
    for row in grid[header_rows:]:
        # A cell is repeated down the rows that it spans, so that each row can be read alone.
        cells = [
            _copy(cell) if index == 0 or cell is not row[index - 1] else _cell()
            for index, cell in enumerate(row)
        ]
        squared.append(new("tr", children=[*cells, *(_cell() for _ in range(width - len(row)))], squared=""))
    table.text = None
    table[:] = squared


def _too_large() -> PictusError:
    return PictusError("too_large", f"A table in the lesson has more than {MAX_CELLS:,} cells.")


def _header_rows(rows: list[Row]) -> int:
    def is_header(row: Row) -> bool:
        return row[0].getparent().getparent().tag == "thead" or all(c.tag == "th" or is_empty(c) for c in row)

    count = next((index for index, row in enumerate(rows) if not is_header(row)), len(rows))
    if count:
        return 1 if count == len(rows) else count
    labels = [words_of(cell) for cell in rows[0]]
    are_words = all(len(label) < 60 and not re.fullmatch(r"[\d\W]+", label) for label in labels)
    return int(len(rows) > 1 and (are_words or all(is_empty(cell) or _is_bold(cell) for cell in rows[0])))


def _is_bold(cell: HtmlElement) -> bool:
    inner = first_child(cell)
    while inner is not None and inner.tag != "strong":
        inner = first_child(inner)
    return inner is not None and words_of(inner) == words_of(cell)


def _grid(rows: list[Row]) -> list[Row]:
    """Each cell in every place that it covers."""
    places: list[dict[int, HtmlElement]] = [{} for _ in rows]
    covered = 0
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in places[number]:
                column += 1
            across, down = _span(cell, "colspan"), _span(cell, "rowspan")
            covered += across * down
            if covered > MAX_CELLS:
                raise _too_large()
            for below in places[number : number + down]:
                below.update(dict.fromkeys(range(column, column + across), cell))
    return [[row[n] if n in row else _cell() for n in range(max(row) + 1)] for row in places]


def _cell() -> HtmlElement:
    return new("td", squared="")


def _copy(cell: HtmlElement) -> HtmlElement:
    return move_content(deepcopy(cell), _cell())


def _header_cell(column: Row) -> HtmlElement:
    """A column's headers from the top down, as one."""
    header = _cell()
    for cell in dict.fromkeys(column):
        if not is_empty(cell):
            if len(header):
                header[-1].tail = ": "
            is_bold = _is_bold(cell)
            move_content(deepcopy(cell), header)
            for bold in each(header[-1], "strong") if is_bold else ():
                bold.tag = "span"
        aligned = re.search("right|center", cell.get("align", "") + cell.get("style", ""))
        if aligned:
            header.set("align", aligned[0])
    return header
