"""Gathers the cases that show one fault."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from mascod import _native
from mascod._native import Reducible
from mascod.root.difftest.examining import AFTER, Observation
from mascod.root.progress import Progress
from mascod.schema.findings import Case


@dataclass(frozen=True)
class Group:
    unreduced: Observation
    reduced: Observation
    cases: list[Case]

    @cached_property
    def traits(self) -> set[str]:
        return _traits(self.reduced)


def merge(
    faults: Sequence[tuple[Case, Observation]],
    reduce: Callable[[Observation], Observation],
    progress: Progress,
) -> list[Group]:
    """The smallest first. A case is reduced only if no reproducer so far accounts for it."""
    groups: list[Group] = []
    by_size = sorted(faults, key=lambda fault: len(fault[1].attempt.program.ops()))
    for done, (case, seen) in enumerate(by_size, start=1):
        if not (group := _group_of(seen, groups)):
            reduced = reduce(seen)
            if not (group := _group_of(reduced, groups)):
                groups.append(group := Group(seen, reduced, []))
        group.cases.append(case)
        progress("reducing", done, len(by_size))
    return groups


def _group_of(seen: Observation, groups: Sequence[Group]) -> Group | None:
    traits = _traits(seen)
    alike = (group for group in groups if group.reduced.is_like(seen))
    return next((group for group in alike if group.traits <= traits), None)


def _traits(seen: Observation) -> set[str]:
    """The program's kinds of op, and those of which the passes leave fewer or more."""
    if seen.outcome in ("crash", "invalid-output"):
        # The stack or the error tells these apart.
        return set()
    before = after = Counter(seen.attempt.program.ops())
    if seen.run.ending == "ok":
        with suppress(_native.Error):
            after = Counter(Reducible.parse(seen.run.output, AFTER).ops())
    traits = {*before, *(f"-{op}" for op in before - after), *(f"+{op}" for op in after - before)}
    return {trait for trait in traits if not trait.endswith(".constant")}
