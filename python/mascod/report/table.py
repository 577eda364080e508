"""A table, and its spelling as CSV, Markdown and LaTeX. In each, text stays text."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass

from mascod.schema.scores import Estimate

Cell = str | int | float | Estimate | None

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After \\ or a rule, LaTeX would read these two as the start of an argument.
    "[": "{[}",
    "*": "{*}",
} | {character: f"\\{character}" for character in "&%$#_{}"}


@dataclass(frozen=True)
class Table:
    name: str
    """For its files and its anchor."""
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    caption: str = ""
    notes: tuple[str, ...] = ()
    counted: bool = False
    """Each estimate is shown with the number of answers that it applied to."""


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}"


def main_text(cell: Cell) -> str:
    if isinstance(cell, Estimate):
        return "n/a" if cell.value is None else percent(cell.value)
    if isinstance(cell, float):
        return f"{cell:.0f}" if abs(cell) >= 100 else f"{cell:.3g}"
    return "n/a" if cell is None else str(cell)


def interval_text(cell: Cell) -> str:
    if not isinstance(cell, Estimate) or cell.low is None or cell.high is None:
        return ""
    return f"[{percent(cell.low)}, {percent(cell.high)}]"


def count_text(cell: Cell) -> str:
    return f"n={cell.answers}" if isinstance(cell, Estimate) else ""


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def as_csv(table: Table) -> str:
    """An estimate takes four columns, and is a fraction."""
    estimated = [
        any(isinstance(row[column], Estimate) for row in table.rows)
        for column in range(len(table.columns))
    ]
    header = [
        f"{name}{suffix}"
        for name, wide in zip(table.columns, estimated, strict=True)
        for suffix in (("", " low", " high", " n") if wide else ("",))
    ]
    rows: list[list[object]] = [list(header)]
    for row in table.rows:
        rows.append([])
        for cell, wide in zip(row, estimated, strict=True):
            if isinstance(cell, Estimate):
                rows[-1] += [cell.value, cell.low, cell.high, cell.answers]
            else:
                rows[-1] += [cell, None, None, None] if wide else [cell]
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([map(_no_formula, row) for row in rows])
    return out.getvalue()


def _no_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = _one_line(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _spelled(table: Table, escape: Callable[[str], str], aside: str) -> list[list[str]]:
    """The header and the rows. `aside` is the format of a cell's interval and count."""

    def spell(cell: Cell) -> str:
        more = f"{interval_text(cell)} {count_text(cell) if table.counted else ''}".strip()
        return escape(main_text(cell)) + (aside.format(more) if more else "")

    return [list(map(escape, table.columns)), *(list(map(spell, row)) for row in table.rows)]


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#!]", r"\\\g<0>", _one_line(text))


def as_markdown(table: Table) -> str:
    header, *rows = _spelled(table, _markdown, " {}")
    rule = ["---"] + ["---:"] * (len(header) - 1)
    lines = [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
    remarks = [f"\n{_markdown(text)}" for text in (table.caption, *table.notes) if text]
    return "\n".join([*lines, *remarks, ""])


def _latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in _one_line(text))


def as_latex(table: Table) -> str:
    header, *rows = (" & ".join(row) + r" \\" for row in _spelled(table, _latex, r" {{\tiny {}}}"))
    caption = " ".join(filter(None, (f"{table.title}.", table.caption, *table.notes)))
    lines = [
        r"% Needs \usepackage{booktabs} and \usepackage{adjustbox}.",
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_latex(caption)}}}",
        rf"\label{{tab:mascod-{table.name}}}",
        r"\begin{adjustbox}{max width=\linewidth, max totalheight=0.85\textheight}",
        rf"\begin{{tabular}}{{l{'r' * (len(table.columns) - 1)}}}",
        r"\toprule",
        header,
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{adjustbox}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""])
