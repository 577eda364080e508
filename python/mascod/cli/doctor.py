"""`mascod doctor`"""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from mascod.cli.terminal import say


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """Show versions, and what is missing or broken. Exits 1 if something is broken."""
    from mascod.root.doctor import examine

    parts = []
    for found in examine():
        parts.append(found)
        if not as_json:
            say(f"{found.status:7} {found.part:14} {found.detail}")
            if found.remedy:
                say(f"{'':22} in the checkout, run: {found.remedy}")
    if as_json:
        say(json.dumps({"version": 1, "parts": list(map(asdict, parts))}, indent=2))
    raise typer.Exit(int(any(found.status == "broken" for found in parts)))
