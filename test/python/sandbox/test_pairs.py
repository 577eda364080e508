"""The pairs of test/pairs, whose README gives the format."""

import re
from pathlib import Path

import pytest

from mascod.schema.execution import CheckRequest

_CHOICE = re.compile(r"«(.*?)¦(.*?)»", re.DOTALL)


def read_cases():
    for path in sorted((Path(__file__).parents[2] / "pairs").glob("*.txt")):
        for case in path.read_text(encoding="utf-8").split("// == ")[1:]:
            name, expected = case.partition("\n")[0].split(": ", 1)
            text = "// " + case
            yield (
                f"{path.stem}-{name}",
                (*expected.split(), _CHOICE.sub(r"\1", text), _CHOICE.sub(r"\2", text)),
            )


CASES = dict(read_cases())


@pytest.fixture(scope="module")
def checks(check_all, request):
    chosen = [item.callspec.id for item in request.session.items if item.module is request.module]
    return check_all(
        {
            name: CheckRequest(a=a, b=b, screen=executors == "screen", batched=True)
            for name in chosen
            for _, executors, a, b in [CASES[name]]
        }
    )


@pytest.mark.parametrize("name", CASES)
def test_pair(checks, name):
    expected, executors, _, b = CASES[name]
    found = checks[name]
    assert f"{found.label}/{found.detail}" == expected, found.diagnostics
    if executors != "screen":
        assert ("+".join(found.executors) or "none") == executors, found.diagnostics
    marked = [number for number, line in enumerate(b.splitlines(), 1) if "// here" in line]
    if marked:
        assert [found.failure.line if found.failure else found.trace.departure.line_b] == marked
