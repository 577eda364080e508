"""`mascod score`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mascod.cli.build_options import Jobs
from mascod.cli.table import show
from mascod.cli.terminal import progress_bars, say


def score(
    answers: Annotated[Path, Argument(help="A run folder, or a JSONL file of answers.")],
    dataset: Annotated[
        str | None, Option(help="The dataset of a file of answers, or where a run's has moved.")
    ] = None,
    out: Annotated[Path | None, Option(help="The run folder to make from a file.")] = None,
    model: Annotated[str | None, Option(help="The name for a file's model.")] = None,
    split: Annotated[str | None, Option(help="The split that a file answers.")] = None,
    jobs: Jobs = None,
    as_json: Annotated[bool, Option("--json", help="Print summary.json.")] = False,
) -> None:
    """Judge stored answers, with no call to a model."""
    from mascod.root.evaluation.report import run_headline
    from mascod.root.evaluation.score import score as score_answers

    with progress_bars() as progress:
        summary = score_answers(
            answers,
            dataset=dataset,
            out=out,
            model=model,
            split=split,
            jobs=jobs,
            progress=progress,
        )
    if as_json:
        say(summary.model_dump_json(indent=2))
    else:
        show(run_headline(out or answers))
