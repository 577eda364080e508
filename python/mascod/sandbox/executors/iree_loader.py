"""Compiles functions with IREE and keeps them loaded."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import islice
from typing import Any

from mascod import _native
from mascod.sandbox.executors import Target
from mascod.sandbox.program import UnsupportedError

_MAX_LOADED = 256


@dataclass(frozen=True)
class Route:
    """One way to hand a function to IREE."""

    text: str
    function: str = _native.ENTRY_NAME
    passes_bits: bool = False
    is_torch: bool = False


def routes(target: Target) -> Iterator[Route]:
    """The more of the lowering IREE does by itself, the more its agreement is worth."""
    program, entry = target.program, target.entry
    signature, info = program.signature(entry), program.functions[entry]
    takes_tensors = all(each.kind == "tensor" for each in signature.arguments + signature.results)
    is_isolated = not any(function.refusal for function in program.functions.values())
    # IREE's own lowering interchanges and tiles loops.
    may_lower = not target.keeps_order
    if may_lower and program.torch and takes_tensors and is_isolated and info.is_public:
        yield Route(program.torch, entry, is_torch=True)
    if may_lower and info.is_tensor_program:
        yield Route(program.subject.bridge_tensor_program(entry))
    if target.shapes and not info.needs_iree:
        try:
            yield Route(program.subject.bridge_as_kernel(entry, *target.shapes), passes_bits=True)
        except _native.Error as error:
            raise UnsupportedError(f"it does not fit into an IREE kernel: {error}") from None


@cache
def runtime() -> tuple[Any, Any]:
    """IREE's runtime package, and its configuration. Both load late, as screening needs neither."""
    package = import_module("iree.runtime")
    return package, package.Config("local-sync")


@dataclass(frozen=True)
class Loaded:
    route: Route
    context: Any
    function: Any


class Loader:
    def __init__(self) -> None:
        self._loaded: dict[Route, Loaded | str] = {}
        """Or the reason why that route fails. The latest to be used come last."""

    def load_each(self, targets: Sequence[Target]) -> list[Loaded]:
        """By the first route that works. Raises UnsupportedError if a target has none."""
        while len(self._loaded) > _MAX_LOADED:
            del self._loaded[next(iter(self._loaded))]
        # A and B compile side by side while the runtime loads, which `mascod check` feels.
        with ThreadPoolExecutor(len(targets)) as threads:
            pending = threads.map(self._load_alone, self._missing(targets))
            runtime()
            list(pending)
        return [self._load(target) for target in targets]

    def load_together(self, targets: Sequence[Target]) -> None:
        """Most of IREE's time goes to starting up, so one module for many saves two thirds."""
        missing = self._missing(targets)
        # IREE takes one input dialect a module.
        for is_torch in (False, True):
            self._load_merged([route for route in missing if route.is_torch == is_torch])

    def _missing(self, targets: Sequence[Target]) -> list[Route]:
        first: list[Route] = []
        for target in targets:
            with suppress(UnsupportedError):
                first += islice(routes(target), 1)
        return [route for route in dict.fromkeys(first) if route not in self._loaded]

    def _load(self, target: Target) -> Loaded:
        reason = "IREE would compute part of it on its host VM, which miscomputes"
        for route in routes(target):
            if route not in self._loaded:
                self._load_alone(route)
            found = self._loaded[route] = self._loaded.pop(route)
            if isinstance(found, Loaded):
                return found
            reason = found
        raise UnsupportedError(reason)

    def _load_alone(self, route: Route) -> None:
        try:
            self._load_module(route.text, {route: route.function})
        except UnsupportedError as error:
            self._loaded[route] = str(error)

    def _load_merged(self, parts: list[Route]) -> None:
        from mascod.sandbox.executors.iree_compiler import merge_modules

        if len(parts) < 2:
            return
        prefixes = [f"part{number}_" for number in range(len(parts))]
        names = {
            route: prefix + route.function for route, prefix in zip(parts, prefixes, strict=True)
        }
        try:
            self._load_module(merge_modules([route.text for route in parts], prefixes), names)
        except UnsupportedError:
            self._load_merged(parts[: len(parts) // 2])
            self._load_merged(parts[len(parts) // 2 :])

    def _load_module(self, text: str, names: dict[Route, str]) -> None:
        from mascod.sandbox.executors.iree_compiler import compile_module

        bytecode = compile_module(text)
        package, config = runtime()
        try:
            module = package.VmModule.copy_buffer(config.vm_instance, bytecode)
            context = package.VmContext(config.vm_instance, [*config.default_vm_modules, module])
        except (RuntimeError, ValueError) as error:
            raise UnsupportedError(f"IREE cannot load it: {error}") from None
        for route, name in names.items():
            self._loaded[route] = Loaded(route, context, module.lookup_function(name))
