"""`mascod operators`"""

import json
from typing import Annotated

import typer


def operators(
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
) -> None:
    """List the mutation operators."""
    from mascod.mutation.catalogue import operators as catalogue

    if as_json:
        print(json.dumps([operator.model_dump() for operator in catalogue()], indent=2))
        return
    rows = [("ID", "LEVEL", "DIALECTS", "SUMMARY")]
    rows += [(op.id, op.level, ",".join(op.dialects), op.summary) for op in catalogue()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
