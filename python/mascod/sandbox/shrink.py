"""Makes a witness easy to read."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from mascod.sandbox.batch import Batch
from mascod.sandbox.elements import Array, Element
from mascod.sandbox.search import Contest, Evidence

_MAX_ROUNDS = 24
_MAX_EDITS = 96
_WORK = 2_000_000
"""In steps and elements, as in the search."""

_Edit = tuple[int, slice, Array]
"""An argument, some of its elements, and what they become."""


def _effort(kind: Element, values: Array) -> Array:
    """How hard each element is to read and to compute with; 0 for a zero."""
    numbers = values.astype(np.float64)
    size = np.log2(1 + np.abs(np.nan_to_num(numbers, nan=0, posinf=0, neginf=0)))
    effort = size + np.signbit(numbers) * 1.5 + (numbers != 0)
    if kind.is_float:
        special = ~np.isfinite(numbers) | (numbers == 0) & np.signbit(numbers)
        effort += special * 30 + (numbers % 1 != 0) * 3 + (numbers * 8 % 1 != 0) * 12
    return np.asarray(effort)


def effort(batch: Batch) -> Array:
    total = np.zeros(batch.size)
    for kind, column in zip(batch.elements, batch.columns, strict=True):
        total += _effort(kind, column).sum(axis=1)
    return total


def _simpler(kind: Element, values: Array) -> Iterator[Array]:
    numbers = np.nan_to_num(values.astype(np.float64))
    yield kind.from_numbers(np.zeros(len(values)))
    yield kind.from_numbers(np.ones(len(values)))
    yield kind.from_numbers(np.trunc(np.clip(numbers, -3, 3)))
    if kind.is_float:
        yield kind.from_numbers(np.round(numbers) + 0.0)
        yield kind.from_numbers(np.round(numbers * 8) / 8 + 0.0)
        yield kind.from_numbers(np.trunc(numbers / 2) + 0.0)
        yield kind.from_numbers(np.abs(numbers))
    else:
        yield from (values >> kind.dtype.type(shift) for shift in (kind.bits // 2, 4, 1))
        yield -values if kind.dtype.kind == "i" else values


def _edits(witness: Batch) -> Iterator[_Edit]:
    """Whole arguments first, and then ever smaller parts of them."""
    widest = max((column.shape[1] for column in witness.columns), default=0)
    for level in range(widest.bit_length() + 1):
        for number, (kind, column) in enumerate(
            zip(witness.elements, witness.columns, strict=True)
        ):
            row = column[0]
            length = -(-len(row) >> level)
            if length == 0 or (level > 0 and len(row) <= 1 << level - 1):
                continue
            for start in np.unique(np.flatnonzero(row.view(kind.carrier)) // length) * length:
                part = slice(start, start + length)
                options = 2 if level > 0 and length > 1 else None
                simpler = np.stack(list(islice(_simpler(kind, row[part]), options)))
                gains = _effort(kind, simpler).sum(axis=1) < _effort(kind, row[part]).sum()
                yield from ((number, part, values) for values in simpler[gains])


def _edited(witness: Batch, edits: list[_Edit], *, cumulative: bool) -> Batch:
    batch = witness.take([0] * len(edits))
    for row, (number, part, values) in enumerate(edits):
        batch.columns[number][row : None if cumulative else row + 1, part] = values
    return batch


def shrink(contest: Contest, evidence: Evidence, row: int) -> Batch:
    """An input that shows the same as that row, with less in it."""
    witness = evidence.batch.take([row])
    elements = sum(column.shape[1] for column in witness.columns)
    runs_left = _WORK // int(evidence.a.steps[row] + evidence.b.steps[row] + elements + 1)

    def holds(batch: Batch) -> Array:
        found = contest.play(batch)
        same = (found.signs == evidence.signs[row]) & (found.b.statuses == evidence.b.statuses[row])
        return np.flatnonzero(same)

    pending = _edits(witness)
    for _ in range(_MAX_ROUNDS):
        edits = list(islice(pending, max(0, min(_MAX_EDITS, runs_left // 4))))
        if not edits:
            break
        good = [edits[index] for index in holds(_edited(witness, edits, cumulative=False))]
        runs_left -= len(edits) + len(good)
        if good:
            # Edits that each hold alone often hold together.
            together = _edited(witness, good, cumulative=True)
            kept = holds(together)
            if kept.size:
                witness = together.take([kept[np.argmin(effort(together)[kept])]])
                pending = _edits(witness)
    return witness
