"""Compares any two programs."""

from pathlib import Path

from mascod.mutation.program import parse
from mascod.mutation.source import is_bytecode, read_source, source_name
from mascod.sandbox import Sandbox
from mascod.schema.execution import Check, CheckRequest
from mascod.schema.values import Input


def check(
    a: str | Path, b: str | Path, *, entry: str | None = None, witness: Input | None = None
) -> Check:
    """Labels the pair of files `a` and `b`, trying `witness` before any other input.

    Raises MascodError if a file cannot be read, or `a` is not a valid program.
    """
    request = CheckRequest(
        a=_read(a),
        b=_read(b),
        name_a=source_name(a),
        name_b=source_name(b),
        entry=entry and entry.removeprefix("@"),
        witness=witness,
    )
    with Sandbox() as sandbox:
        return sandbox.submit(request).result()


def _read(file: str | Path) -> str:
    source = read_source(file)
    if is_bytecode(source):
        return parse(source, source_name(file)).text
    return source.decode(errors="replace")
