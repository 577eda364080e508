"""Prints the tables of a report."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mascod.cli.terminal import printable

if TYPE_CHECKING:
    from mascod.report.table import Table

_PIPE_WIDTH = 140


def show(tables: Iterable["Table"]) -> None:
    import rich.box
    import rich.table
    from rich.console import Console

    from mascod.report.table import count_text, interval_text, main_text

    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    notes: list[str] = []
    for table in tables:
        grid = rich.table.Table(box=rich.box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for position, column in enumerate(table.columns):
            grid.add_column(column, justify="right" if position else "left", overflow="fold")
        aside = count_text if table.counted else interval_text
        for row in table.rows:
            grid.add_row(*(printable(f"{main_text(cell)} {aside(cell)}".strip()) for cell in row))
        console.print(grid)
        console.print(table.caption, style="dim")
        notes += table.notes
    if notes:
        console.print("", *map(printable, notes), sep="\n", soft_wrap=True)
