"""The options that name the user's own opt tool."""

from typing import Annotated

import typer

Opt = Annotated[
    str | None,
    typer.Option(
        metavar="TOOL", help="Your opt tool, with any flags it needs.", show_default="mascod-opt"
    ),
]
Lower = Annotated[
    str | None,
    typer.Option(
        metavar="PIPELINE", help="Passes of that tool that lower to dialects which mascod runs."
    ),
]
