"""A report's tables and figures as files for a paper."""

from mascod.report.figures import accuracy_figure, model_figures, run_figures
from mascod.report.table import as_csv, as_latex, as_markdown
from mascod.report.tables import breakdowns, details, headline
from mascod.schema.runs import Results

_FORMATS = {"csv": as_csv, "md": as_markdown, "tex": as_latex}


def exports(results: Results) -> dict[str, str]:
    """Each file's content, by its name."""
    entries = results.entries
    tables = headline(entries) + details(results) + breakdowns(entries)
    figures = [accuracy_figure(entries), *model_figures(entries)]
    figures += [f for place, entry in enumerate(entries, 1) for f in run_figures(entry, place)]
    return {
        f"{table.name}.{suffix}": spell(table)
        for table in tables
        for suffix, spell in _FORMATS.items()
    } | {f"{figure.name}.svg": figure.svg for figure in figures}
