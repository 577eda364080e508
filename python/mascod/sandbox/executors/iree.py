"""IREE's llvm-cpu back end. It sees no undefined behaviour and counts no steps."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from mascod import _native
from mascod._native import Status
from mascod.sandbox.batch import Batch, Output, Runs
from mascod.sandbox.elements import Array, Element, element
from mascod.sandbox.executors import Compiled, Target
from mascod.sandbox.program import UnsupportedError, outputs_of
from mascod.schema.execution import ExecutorName, Failure


@dataclass(frozen=True)
class _Route:
    """One way to hand a function to IREE."""

    text: str
    function: str = _native.ENTRY_NAME
    passes_bits: bool = False


def _routes(target: Target) -> Iterator[_Route]:
    """The more of the lowering IREE does by itself, the more its agreement is worth."""
    program, entry = target.program, target.entry
    signature, info = program.signature(entry), program.functions[entry]
    takes_tensors = all(each.kind == "tensor" for each in signature.arguments + signature.results)
    is_isolated = not any(function.refusal for function in program.functions.values())
    if program.torch and takes_tensors and is_isolated and info.is_public:
        yield _Route(program.torch, entry)
    if info.is_tensor_program:
        yield _Route(program.subject.bridge_tensor_program(entry))
    if target.shapes and not info.needs_iree:
        try:
            yield _Route(program.subject.bridge_as_kernel(entry, *target.shapes), passes_bits=True)
        except _native.Error as error:
            raise UnsupportedError(f"it does not fit into an IREE kernel: {error}") from None


def _compile(target: Target) -> tuple[_Route, bytes]:
    from mascod.sandbox.executors.iree_compiler import compile_module

    reason = UnsupportedError("IREE would compute part of it on its host VM, which miscomputes")
    for route in _routes(target):
        try:
            return route, compile_module(route.text)
        except UnsupportedError as error:
            reason = error
    raise reason


@cache
def _runtime() -> tuple[Any, Any]:
    runtime = import_module("iree.runtime")
    return runtime, runtime.Config("local-sync")


class _Module:
    def __init__(self, target: Target, route: _Route, bytecode: bytes) -> None:
        self._outputs = outputs_of(target.program.signature(target.entry))
        self._passes_bits = route.passes_bits
        runtime, config = _runtime()
        try:
            module = runtime.VmModule.copy_buffer(config.vm_instance, bytecode)
            self._context = runtime.VmContext(
                config.vm_instance, [*config.default_vm_modules, module]
            )
        except (RuntimeError, ValueError) as error:
            raise UnsupportedError(f"IREE cannot load it: {error}") from None
        self._function = module.lookup_function(route.function)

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
        if kind.is_float and not self._passes_bits:
            name = "BFLOAT_16" if kind.name == "bf16" else f"FLOAT_{kind.bits}"
        elif kind.bits == 1 and not self._passes_bits:
            name = "BOOL_8"
        else:
            name = f"INT_{kind.dtype.itemsize * 8}"
        return getattr(_runtime()[0].HalElementType, name)

    def _invoke(self, batch: Batch, row: int) -> list[Array]:
        runtime, config = _runtime()
        arguments = runtime.VmVariantList(len(batch.columns))
        for kind, shape, column in zip(batch.elements, batch.shapes, batch.columns, strict=True):
            buffer = config.device.allocator.allocate_buffer_copy(
                runtime.MemoryType.DEVICE_LOCAL,
                runtime.BufferUsage.DEFAULT,
                config.device,
                np.ascontiguousarray(column[row]).view(kind.carrier),
            )
            arguments.push_ref(runtime.HalBufferView(buffer, shape, self._hal_type(kind)))
        results = runtime.VmVariantList(len(self._outputs))
        self._context.invoke(self._function, arguments, results)
        arrays = []
        for number, declared in enumerate(self._outputs):
            view = results.get_as_object(number, runtime.HalBufferView)
            arrays.append(
                np.array(view.map().asarray(view.shape, element(declared.element).carrier))
            )
        return arrays


class Iree:
    name: ExecutorName = "iree"

    def compile(self, targets: Sequence[Target]) -> list[Compiled]:
        # The runtime loads while the compiler works, which `mascod check` feels.
        with ThreadPoolExecutor(len(targets)) as threads:
            pending = threads.map(_compile, targets)
            _runtime()
            compiled = list(pending)
        return [_Module(target, *each) for target, each in zip(targets, compiled, strict=True)]
