"""The checked LLVM executor, which cpp/execution implements."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from mascod import _native
from mascod.sandbox.batch import Batch, Output, Runs
from mascod.sandbox.elements import Array, element
from mascod.sandbox.executors import Compiled, Target
from mascod.sandbox.program import Program, UnsupportedError, outputs_of
from mascod.sandbox.stopwatch import timed
from mascod.schema.execution import ExecutorName, Failure


class CheckedCode:
    @timed("LLVM: compiling")
    def __init__(self, program: Program, entry: str, *, trace: bool = False) -> None:
        self._outputs = outputs_of(program.signature(entry))
        if program.functions[entry].needs_iree:
            raise UnsupportedError(f"{program.name}: @{entry} has ops that MLIR 22 does not know")
        try:
            self.executable = program.subject.compile(entry, trace)
        except _native.Error as error:
            raise UnsupportedError(f"the LLVM executor cannot compile it: {error}") from None

    @timed("LLVM: running")
    def execute(
        self, batch: Batch, step_limits: Array, step_budget: int, thorough: bool
    ) -> _native.Outcomes:
        columns = [np.ascontiguousarray(column).view(np.uint8) for column in batch.columns]
        return self.executable.run(
            columns, batch.shapes, step_limits.astype(np.uint64), step_budget, thorough
        )

    def run(self, batch: Batch, step_limits: Array, step_budget: int, thorough: bool) -> Runs:
        outcomes = self.execute(batch, step_limits, step_budget, thorough)
        outputs = []
        for number, declared in enumerate(self._outputs):
            kind = element(declared.element)
            shapes, data = outcomes.output(number, len(declared.shape))
            bits = data.reshape(-1).view(kind.carrier).reshape(batch.size, -1 if data.size else 0)
            # The runtime has made all NaNs one.
            rows = bits.view(kind.dtype) if kind.is_float else kind.from_bits(bits)
            outputs.append(Output(kind, shapes, rows))
        return Runs(
            outcomes.statuses(),
            outcomes.places(),
            outcomes.steps(),
            tuple(outputs),
            outcomes.made_poison() != 0,
        )

    def failure(self, runs: Runs, row: int) -> Failure:
        line, message = self.executable.place(int(runs.places[row]))
        kind = _native.Status(int(runs.statuses[row])).name.lower().replace("_", "-")
        return Failure.model_validate({"kind": kind, "line": line or None, "message": message})


_compile = lru_cache(maxsize=256)(CheckedCode)


class Llvm:
    name: ExecutorName = "llvm"

    def compile(self, targets: Sequence[Target]) -> list[Compiled]:
        return [_compile(target.program, target.entry) for target in targets]
