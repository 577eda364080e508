"""`mascod build`"""

from pathlib import Path
from typing import Annotated

import typer

from mascod.cli.build_options import Config, Dialects, Jobs, Pairs, RandomSeed, Seeds
from mascod.cli.terminal import note, progress_bars, say


def build(
    out: Annotated[Path, typer.Option(help="The folder for the dataset.")],
    seeds: Seeds = None,
    pairs: Pairs = None,
    dialects: Dialects = None,
    level: Annotated[
        list[str] | None, typer.Option(help="Decisive edits of this level only. May be repeated.")
    ] = None,
    operator: Annotated[
        list[str] | None,
        typer.Option(help="Decisive edits by this one only. May be repeated."),
    ] = None,
    random_seed: RandomSeed = None,
    config: Config = None,
    jobs: Jobs = None,
) -> None:
    """Build a dataset of pairs, labelled by execution."""
    from mascod.root.building import build as root

    with progress_bars() as progress:
        dataset = root.build(
            out,
            config=config,
            jobs=jobs,
            progress=progress,
            note=note,
            seeds=seeds or None,
            pairs=pairs,
            dialects=dialects or None,
            random_seed=random_seed,
            mutation={"levels": level or None, "operators": operator or None},
        )
    labels = ", ".join(f"{n} {label}" for label, n in dataset.manifest.counts["label"].items())
    say(f"{dataset.manifest.pairs} pairs in {out}: {labels}")
