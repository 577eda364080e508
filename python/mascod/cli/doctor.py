"""`mascod doctor`"""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from mascod.cli.terminal import say


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Show versions, and what is missing or broken. Exits 1 if something is broken."""
    from mascod.root.doctor import examine

    findings = []
    for finding in examine():
        findings.append(finding)
        if not as_json:
            say(f"{finding.status:7} {finding.part:14} {finding.detail}")
            if finding.remedy:
                say(f"{'':22} in the checkout, run: {finding.remedy}")
    if as_json:
        say(json.dumps({"version": 1, "findings": list(map(asdict, findings))}, indent=2))
    raise typer.Exit(int(any(finding.status == "broken" for finding in findings)))
