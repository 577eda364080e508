"""Gathers scored runs, and has the report made from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from mascod.judge.summary import compare
from mascod.report.exports import exports
from mascod.report.page import GENERATOR, render_page
from mascod.report.table import Table
from mascod.report.tables import headline, rank
from mascod.root.dataset import TASKS, TRUTH, Dataset
from mascod.root.evaluation.store import (
    BASELINE_RUNS,
    REPORT,
    SCORES,
    SUMMARY,
    dataset_of,
    read_answers,
    read_run,
)
from mascod.root.folder import claim, write_atomic
from mascod.root.records import parse_json_lines, read_content, read_json
from mascod.schema.errors import MascodError
from mascod.schema.runs import Entry, Results, Summary
from mascod.schema.scores import Score


def report(
    runs: Sequence[str | Path],
    out: str | Path,
    *,
    export: str | Path | None = None,
    dataset: str | Path | None = None,
) -> list[Table]:
    """Writes one HTML file on runs of one dataset, and gives its first two tables.

    `export` is a folder for the tables as CSV, Markdown and LaTeX, and the figures as SVG.
    """
    if not runs:
        raise MascodError("a report needs at least one run")
    folders = list({Path(run).resolve(): Path(run) for run in runs}.values())
    page = Path(out)
    if page.exists() and GENERATOR.encode() not in read_content(page)[:1000]:
        raise MascodError(f"{page}: this file is no report of mascod; choose another name")
    results = _gather(folders, dataset_of(folders[0], read_run(folders[0]), dataset))
    if export is not None:
        with claim(Path(export), "exports", {}):
            for name, content in exports(results).items():
                write_atomic(Path(export) / name, content)
    page.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(page, render_page(results))
    return headline(results.entries)


def write_run_report(folder: Path, dataset: Dataset) -> None:
    write_atomic(folder / REPORT, render_page(_gather([folder], dataset)))


def run_headline(folder: Path) -> list[Table]:
    """A run beside its baselines."""
    return headline(_entries([folder]))


def _read_entry(folder: Path) -> Entry:
    run = read_run(folder)
    summary = read_json(folder / SUMMARY, Summary) if (folder / SUMMARY).exists() else None
    answers = read_answers(folder)
    if summary is None or summary.selection != run.selection:
        raise MascodError(f"{folder}: not scored yet; run `mascod score` on it")
    scores = parse_json_lines(read_content(folder / SCORES), Score, folder / SCORES)
    if any((score.id, score.sample) not in answers for score in scores):
        raise MascodError(f"{folder}: its answers have changed; run `mascod score` on it")
    return Entry(run.model, folder, run, summary, scores, answers)


def _entries(folders: list[Path]) -> list[Entry]:
    """With the baselines of the run that has most pairs, unless they are named themselves."""
    entries = [_read_entry(folder) for folder in folders]
    named = {entry.run.model for entry in entries}
    for entry in sorted(entries, key=lambda entry: -entry.summary.tasks):
        for path in sorted((entry.folder / BASELINE_RUNS).glob(f"*/{SUMMARY}")):
            if (model := read_run(path.parent).model) not in named:
                named.add(model)
                entries.append(_read_entry(path.parent))
    models = Counter(entry.name for entry in entries)
    names = Counter((entry.name, entry.folder.resolve().name) for entry in entries)
    for position, entry in enumerate(entries):
        if models[entry.name] > 1:
            short = entry.folder.resolve().name
            place = short if names[entry.name, short] == 1 else entry.folder
            entries[position] = replace(entry, name=f"{entry.name} ({place})")
    return rank(entries)


def _gather(folders: list[Path], dataset: Dataset) -> Results:
    entries = _entries(folders)
    for entry in entries:
        if entry.run.tasks_sha256 != dataset.hashes[TASKS]:
            raise MascodError(f"{entry.folder}: it was run on other tasks than {dataset.path} has")
        if entry.summary.truth_sha256 != dataset.hashes[TRUTH]:
            raise MascodError(f"{entry.folder}: the truth has changed; run `mascod score` on it")
    # Every model against every other, and against the best baseline.
    models = [position for position, entry in enumerate(entries) if not entry.baseline]
    best = [position for position, entry in enumerate(entries) if entry.baseline][:1]
    matches = combinations(models + best, 2)
    scored = {score.id for entry in entries for score in entry.scores}
    return Results(
        dataset=dataset.path.resolve().name,
        canary=dataset.manifest.canary,
        entries=entries,
        comparisons=compare([entry.scores for entry in entries], matches, dataset.truths),
        pairs=[(task, dataset.truths[task.id]) for task in dataset.tasks if task.id in scored],
    )
