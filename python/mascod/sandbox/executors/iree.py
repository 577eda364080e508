"""IREE's llvm-cpu back end. It sees no undefined behaviour and counts no steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mascod._native import Status
from mascod.sandbox.batch import Batch, Output, Runs
from mascod.sandbox.elements import Array, Element, element
from mascod.sandbox.executors import Compiled, Target
from mascod.sandbox.executors.iree_loader import Loaded, Loader, runtime
from mascod.sandbox.program import outputs_of
from mascod.schema.execution import ExecutorName, Failure


class _Module:
    def __init__(self, target: Target, loaded: Loaded) -> None:
        self._outputs = outputs_of(target.program.signature(target.entry))
        self._loaded = loaded

    def run(self, batch: Batch, step_limits: Array, step_budget: int) -> Runs:
        statuses = np.full(batch.size, int(Status.STEP_LIMIT))
        results: dict[int, list[Array]] = {}
        for row in map(int, np.flatnonzero(step_limits)):
            try:
                results[row] = self._invoke(batch, row)
                statuses[row] = Status.OK
            except (RuntimeError, ValueError, IndexError):
                # Its errors do not tell a fault of the program from one of IREE.
                statuses[row] = Status.OPEN
        outputs = []
        for number, declared in enumerate(self._outputs):
            kind = element(declared.element)
            width = max((arrays[number].size for arrays in results.values()), default=0)
            shapes = np.zeros((batch.size, len(declared.shape)), np.int64)
            bits = np.zeros((batch.size, width), kind.carrier)
            for row, arrays in results.items():
                shapes[row] = arrays[number].shape
                bits[row, : arrays[number].size] = arrays[number].ravel().view(kind.carrier)
            outputs.append(Output(kind, shapes, kind.from_bits(bits)))
        steps = (step_limits > 0).astype(np.int64)
        return Runs(statuses, np.full(batch.size, -1), steps, tuple(outputs))

    def failure(self, runs: Runs, row: int) -> Failure:
        raise AssertionError("no run on IREE ends with a failure")

    def _hal_type(self, kind: Element) -> Any:
        if kind.is_float and not self._loaded.route.passes_bits:
            name = "BFLOAT_16" if kind.name == "bf16" else f"FLOAT_{kind.bits}"
        elif kind.bits == 1 and not self._loaded.route.passes_bits:
            name = "BOOL_8"
        else:
            name = f"INT_{kind.dtype.itemsize * 8}"
        return getattr(runtime()[0].HalElementType, name)

    def _invoke(self, batch: Batch, row: int) -> list[Array]:
        iree, config = runtime()
        arguments = iree.VmVariantList(len(batch.columns))
        for kind, shape, column in zip(batch.elements, batch.shapes, batch.columns, strict=True):
            buffer = config.device.allocator.allocate_buffer_copy(
                iree.MemoryType.DEVICE_LOCAL,
                iree.BufferUsage.DEFAULT,
                config.device,
                np.ascontiguousarray(column[row]).view(kind.carrier),
            )
            arguments.push_ref(iree.HalBufferView(buffer, shape, self._hal_type(kind)))
        results = iree.VmVariantList(len(self._outputs))
        self._loaded.context.invoke(self._loaded.function, arguments, results)
        arrays = []
        for number, declared in enumerate(self._outputs):
            view = results.get_as_object(number, iree.HalBufferView)
            arrays.append(
                np.array(view.map().asarray(view.shape, element(declared.element).carrier))
            )
        return arrays


class Iree:
    name: ExecutorName = "iree"

    def __init__(self) -> None:
        self._loader = Loader()

    def compile(self, targets: Sequence[Target]) -> list[Compiled]:
        return list(map(_Module, targets, self._loader.load_each(targets)))

    def prepare(self, targets: Sequence[Target]) -> None:
        """Compiles them all at once, for later calls to `compile`."""
        self._loader.load_together(targets)
