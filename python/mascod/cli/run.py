"""`mascod run`"""

from pathlib import Path
from typing import Annotated

import typer

from mascod.cli.build_options import Config, Dialects, Jobs, Pairs, RandomSeed, Seeds
from mascod.cli.terminal import note, progress_bars, say


def run(
    out: Annotated[Path, typer.Option(help="The folder for dataset/, runs/ and report.html.")],
    seeds: Seeds = None,
    model: Annotated[
        str, typer.Option(help="openai/NAME, local/HF-ID or baseline/NAME.")
    ] = "local/HuggingFaceTB/SmolLM2-135M-Instruct",
    base_url: Annotated[str | None, typer.Option(help="The server of an openai/ model.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            min=1, help="The pairs that the model answers.", show_default="all; a few for local/"
        ),
    ] = None,
    pairs: Pairs = None,
    dialects: Dialects = None,
    random_seed: RandomSeed = None,
    config: Config = None,
    jobs: Jobs = None,
) -> None:
    """Build a dataset, score a model on it, and write a report."""
    from mascod.cli.table import show
    from mascod.root import run as root

    with progress_bars() as progress:
        tables = root.run(
            out,
            model,
            base_url=base_url,
            limit=limit,
            config=config,
            jobs=jobs,
            progress=progress,
            note=note,
            seeds=seeds or None,
            pairs=pairs,
            dialects=dialects or None,
            random_seed=random_seed,
        )
    show(tables)
    say(f"Report: {out / root.REPORT}")
