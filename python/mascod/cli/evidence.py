"""The result of `mascod check` in words, and values as its command line takes them."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator

from mascod.schema.errors import MascodError
from mascod.schema.execution import Check
from mascod.schema.values import Value

_VALUE = re.compile(r"(?P<shape>(\d+x)*)(?P<element>\w+)=(?P<elements>.+)")
_MAX_SHOWN = 24
_MAX_COMMAND = 600
_EXECUTORS = {"llvm": "the checked LLVM executor", "iree": "IREE"}


def read_value(text: str) -> Value:
    if not (match := _VALUE.fullmatch(text)):
        raise MascodError(f"--input {text}: write a value as i8=-1, 4xf32=0 or 2x2xf32=1,2,3,nan")
    return Value(
        element=match["element"],
        shape=tuple(map(int, match["shape"].split("x")[:-1])),
        elements=tuple(match["elements"].split(",")),
    )


def _write_value(value: Value) -> str:
    shape = "".join(f"{size}x" for size in value.shape)
    return f"{shape}{value.element}={','.join(value.elements)}"


def _show_value(value: Value) -> str:
    if len(value.elements) <= _MAX_SHOWN:
        return _write_value(value)
    [(fill, count)] = Counter(value.elements).most_common(1)
    if len(value.elements) - count > _MAX_SHOWN // 2:
        first = value.model_copy(update={"elements": value.elements[:_MAX_SHOWN]})
        return f"{_write_value(first)},... (--json has all)"
    others = [
        f"{_index(_unravel(place, value.shape))} {text}"
        for place, text in enumerate(value.elements)
        if text != fill
    ]
    filled = value.model_copy(update={"elements": (fill,)})
    return f"{_write_value(filled)}, but for {', '.join(others)}"


def _unravel(place: int, shape: tuple[int, ...]) -> tuple[int, ...]:
    index = []
    for size in reversed(shape):
        place, rest = divmod(place, size)
        index.append(rest)
    return tuple(reversed(index))


def _index(index: tuple[int, ...] | None) -> str:
    return " (its shape)" if index is None else str(list(index)) if index else ""


def describe(check: Check, a: str, b: str) -> Iterator[str]:
    yield f"{check.label}: {check.detail}"
    for title, text in _rows(check, a, b):
        yield f"  {title:<11}" + text.replace("\n", "\n" + " " * 13)


def _rows(check: Check, a: str, b: str) -> Iterator[tuple[str, str]]:
    if check.label == "equivalent":
        yield "compared", ", ".join(f"@{name}" for name in check.compared)
    elif check.function:
        yield "function", f"@{check.function.name}"
    shown = {"witness": check.witness, "A gives": check.outputs_a, "B gives": check.outputs_b}
    for title, values in shown.items():
        if values:
            yield title, "\n".join(map(_show_value, values))
    if difference := check.difference:
        place = f"output {difference.output}{_index(difference.index)}"
        yield "differs in", f"{place}: {difference.a} in A, {difference.b} in B"
    if failure := check.failure:
        yield "B has", f"{b}{f':{failure.line}' if failure.line else ''}: {failure.message}"
    if check.trace and (first := check.trace.departure):
        turn = f" on its run {first.occurrence + 1}" if first.occurrence else ""
        yield (
            "starts at",
            f"{b}:{first.line_b}: {first.name}{_index(first.index)} is {first.b}{turn}; "
            f"at {a}:{first.line_a} it is {first.a}",
        )
    if search := check.search:
        exposing = f", {search.exposing:,} show this" if search.exposing else ""
        yield "inputs", f"{search.tried:,} tried, A is defined on {search.defined:,}{exposing}"
    if check.executors:
        names = " and ".join(_EXECUTORS[name] for name in check.executors)
        yield "ran on", names if len(check.executors) > 1 else f"{names} alone"
    for diagnostic in check.diagnostics:
        yield "note", diagnostic
    yield "reproduce", _command(check, a, b)


def _command(check: Check, a: str, b: str) -> str:
    words = [
        "mascod",
        "check",
        *(f"./{name}" if name[1:] and name[0] == "-" else name for name in (a, b)),
    ]
    if check.function and (check.witness is not None or len(check.compared) == 1):
        words += ["--entry", check.function.name]
    inputs = [f"--input={_write_value(value)}" for value in check.witness or ()]
    # The search is repeatable, so it finds a witness that is too long to print again.
    return shlex.join(words + inputs if sum(map(len, inputs)) <= _MAX_COMMAND else words)
