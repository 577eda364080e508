"""Checks a stated cause against the trace of the model's own counterexample."""

from collections import defaultdict
from collections.abc import Iterator

from mascod.judge.counterexample import flat_index
from mascod.judge.spelling import matches, same
from mascod.schema.answers import Cause
from mascod.schema.execution import Step, Trace, Trial
from mascod.schema.lines import align
from mascod.schema.task import Task


def cause_happened(cause: Cause, task: Task, trial: Trial) -> bool:
    line = int(cause.line[1:])
    in_b = cause.line[0] == "B"
    if in_b and trial.outcome == "fails" and trial.failure and trial.failure.line == line:
        return True
    if cause.a is None or cause.b is None or same(cause.a, cause.b) or trial.trace is None:
        return False
    return any(
        a != b and matches(cause.a, a) and matches(cause.b, b)
        for line_a, line_b in _counterparts(task, trial.trace)
        if line == (line_b if in_b else line_a)
        for a, b in _values(trial.trace, line_a, line_b, cause.index)
    )


def _counterparts(task: Task, trace: Trace) -> set[tuple[int, int]]:
    """Lines of A and B that play one part: by place in the diff, or by the name they define."""
    pairs = {
        pair
        for stretch in align(task.a, task.b)
        if len(stretch.a) == len(stretch.b)
        for pair in zip(stretch.a, stretch.b, strict=True)
    }
    defined = defaultdict(set)
    for step in trace.a:
        # The printer numbers unnamed values anew in each program.
        if step.name.startswith("%") and not step.name[1:2].isdigit():
            defined[step.name].add(step.line)
    pairs |= {(line_a, step.line) for step in trace.b for line_a in defined[step.name]}
    if trace.departure:
        pairs.add((trace.departure.line_a, trace.departure.line_b))
    return pairs


def _values(
    trace: Trace, line_a: int, line_b: int, index: tuple[int, ...] | None
) -> Iterator[tuple[str, str]]:
    """What the two lines gave, each time that they ran."""
    first = trace.departure
    here = first is not None and (first.line_a, first.line_b) == (line_a, line_b)
    if first and here and (not index or not first.index or index == first.index):
        yield first.a, first.b
    steps_a = (step for step in trace.a if step.line == line_a)
    steps_b = (step for step in trace.b if step.line == line_b)
    for step_a, step_b in zip(steps_a, steps_b, strict=False):
        yield from zip(_elements(step_a, index), _elements(step_b, index), strict=False)


def _elements(step: Step, index: tuple[int, ...] | None) -> tuple[str, ...]:
    # In the body of a linalg op a value is a scalar, whichever element it is for.
    if not index or not step.shape:
        return step.elements
    position = flat_index(index, step.shape)
    return () if position is None else step.elements[position : position + 1]
