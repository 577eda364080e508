"""Evaluates one model on a dataset, into a run folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mascod.reasoning.model import Connection, Request, estimate_tokens
from mascod.reasoning.models import BASELINES, check_model, open_language_model
from mascod.reasoning.server import locate_server
from mascod.root.dataset import TRUTH, Dataset, load_dataset
from mascod.root.evaluation.asking import Asking, unanswered
from mascod.root.evaluation.baselines import baseline_answers
from mascod.root.evaluation.judging import Judging
from mascod.root.evaluation.options import Options, read_options
from mascod.root.evaluation.prompts import choose_prompt, select
from mascod.root.evaluation.report import write_run_report
from mascod.root.evaluation.store import (
    BASELINE_RUNS,
    SUMMARY,
    AnswerLog,
    hide_secrets,
    hold_run,
    place_dataset,
    read_answers,
)
from mascod.root.evaluation.summary import write_scores
from mascod.root.progress import Note, Progress, ignore, silent
from mascod.root.records import read_json
from mascod.schema.errors import MascodError
from mascod.schema.runs import Run, Selection, Summary

DEMONSTRATION: dict[str, Any] = {"limit": 8, "shortest": True, "max_tokens": 48}
"""Options that keep a small `local/` model within a minute or two on two cores."""


def evaluate(
    dataset: str | Path,
    model: str,
    out: str | Path,
    *,
    progress: Progress = silent,
    note: Note = ignore,
    **options: Any,
) -> Summary:
    """Asks `model` for the answers that the run folder `out` lacks, and scores the run.

    The options are the flags of `mascod evaluate`, with `_` for `-`.
    """
    chosen, folder = read_options(options), Path(out)
    check_model(model, chosen.base_url, chosen.api_key_env)
    data = load_dataset(dataset)
    tasks = select(data, chosen)
    run = _describe_run(data, dataset, model, folder, chosen)
    with hold_run(folder, run), Judging(data, chosen.jobs) as judging:
        if model in BASELINES:
            summary = _score_baseline(folder, run, judging, progress)
        else:
            log = AnswerLog(folder)
            if wanted := unanswered(tasks, chosen.samples, log.answers):
                prompt = choose_prompt(data, chosen)
                opened = open_language_model(
                    model, prompt, chosen.part(Request), chosen.part(Connection)
                )
                Asking(model, opened, log, chosen).ask(wanted, progress, note)
            summary = write_scores(folder, run, log.answers, judging, progress)
            if chosen.baselines:
                score_baselines(folder, run, judging, progress)
        write_run_report(folder, data)
    return summary


def _describe_run(
    data: Dataset, named: str | Path, model: str, folder: Path, options: Options
) -> Run:
    fields: dict[str, Any] = place_dataset(data, named, folder)
    if model not in BASELINES:
        request = hide_secrets(options.part(Request).model_dump(mode="json"))
        prompt = choose_prompt(data, options).name
        fields |= {"prompt": prompt, "context": options.context, "request": request}
    if model.startswith("openai/"):
        server = locate_server(options.base_url, options.api_key_env)
        fields["endpoint"] = server.hide_key(server.url)
    return Run(model=model, selection=options.part(Selection), **fields)


def _score_baseline(folder: Path, run: Run, judging: Judging, progress: Progress) -> Summary:
    """A baseline's answers cost nothing, so they are made anew."""
    wanted = unanswered(select(judging.dataset, run.selection), run.selection.samples, {})
    answers = baseline_answers(judging.dataset, run.model, wanted)
    return write_scores(folder, run, {(a.id, a.sample): a for a in answers}, judging, progress)


def score_baselines(
    folder: Path, run: Run, judging: Judging, progress: Progress, *, again: bool = False
) -> None:
    """Keeps a run of each baseline on the same pairs inside the run's folder."""
    selection = run.selection.model_copy(update={"samples": 1})
    current = judging.dataset.hashes[TRUTH], selection
    for name in BASELINES:
        inner = folder / BASELINE_RUNS / name.removeprefix("baseline/")
        if not again and (inner / SUMMARY).exists():
            summary = read_json(inner / SUMMARY, Summary)
            if (summary.truth_sha256, summary.selection) == current:
                continue
        place: dict[str, Any] = place_dataset(judging.dataset, run.dataset, inner)
        baseline = Run(model=name, selection=selection, **place)
        with hold_run(inner, baseline):
            _score_baseline(inner, baseline, judging, progress)


@dataclass(frozen=True)
class Plan:
    """What `evaluate` would send."""

    prompts: list[dict[str, str]]
    """The `id` and `prompt` of each task that lacks an answer."""
    requests: int
    input_tokens: int
    input_cost: float | None
    most_output_tokens: int | None
    most_cost: float | None


def plan(dataset: str | Path, model: str, out: Path | None, **options: Any) -> Plan:
    """Needs no key, and writes nothing."""
    chosen = read_options(options)
    if model.startswith("baseline/"):
        raise MascodError(f"{model}: a baseline gets no prompt and costs nothing")
    data = load_dataset(dataset)
    prompt = choose_prompt(data, chosen)
    wanted = unanswered(select(data, chosen), chosen.samples, read_answers(out) if out else {})
    texts = {task.id: prompt.render(task) for task, _ in wanted}
    read = sum(estimate_tokens(texts[task.id]) for task, _ in wanted)
    written = chosen.max_tokens and chosen.max_tokens * len(wanted)
    return Plan(
        prompts=[{"id": pair, "prompt": text} for pair, text in texts.items()],
        requests=len(wanted),
        input_tokens=read,
        input_cost=chosen.cost(read, 0),
        most_output_tokens=written,
        most_cost=None if written is None else chosen.cost(read, written),
    )
