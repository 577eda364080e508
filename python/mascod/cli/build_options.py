"""The options that `build` and `run` share."""

from pathlib import Path
from typing import Annotated

import typer

Seeds = Annotated[
    list[Path] | None,
    typer.Argument(help="MLIR files and folders.", show_default="the bundled seeds"),
]
Pairs = Annotated[int | None, typer.Option(min=1, help="How many pairs.", show_default="200")]
Dialects = Annotated[
    list[str] | None, typer.Option("--dialect", help="Only seeds of this dialect. May be repeated.")
]
RandomSeed = Annotated[
    int | None, typer.Option(min=0, help="Another gives fresh pairs.", show_default="0")
]
Config = Annotated[Path | None, typer.Option(help="A TOML file of settings. Flags override it.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="Sandbox workers.", show_default="all cores"),
]
