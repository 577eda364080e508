"""Torch, StableHLO and IREE programs: mutated in generic form, shown in custom form."""

import re
from typing import Any

from mascod import _native
from mascod.frontends import ForeignModule, Frontend

_NAME = re.compile(rb"%([\w.$-]+)")
_RESULTS = re.compile(_NAME.pattern + rb"[\w.$%,: -]*= *$")
_MAX_RESULTS_LENGTH = 200


class _NamedModule(ForeignModule):
    """Names every value, so that an edit changes only the lines that it touches."""

    def shown(self) -> str:
        return _print(self._module, use_name_loc_as_prefix=True)

    def located(self) -> str:
        return _print(self._module, print_generic_op_form=True, enable_debug_info=True)

    def name_values(self, source: bytes) -> None:
        """The parser drops names. They stand in `source`, at or before each value's location."""
        lines = source.split(b"\n")

        def named(location: Any, *, is_result: bool) -> Any:
            line, column = self._place(location)
            text = lines[line - 1] if 0 < line <= len(lines) else b""
            if is_result:
                match = _RESULTS.search(text[max(0, column - _MAX_RESULTS_LENGTH) : column - 1])
            else:
                match = _NAME.match(text, column - 1)
            if not match:
                return location
            name = match[1].decode()
            # The printer keeps plain numbers for itself.
            name = f"v{name}" if name.isdigit() else name
            return self._ir.Location.name(name, location, self._context)

        def visit(op: Any) -> Any:
            if len(op.results):
                op.location = named(op.location, is_result=True)
            for region in op.regions:
                for block in region.blocks:
                    for argument in block.arguments:
                        argument.set_location(named(argument.location, is_result=False))
            return self._ir.WalkResult.ADVANCE

        self._module.operation.walk(visit)

    def show(self, generic: str) -> str:
        """Verifies and prints a mutant of this program."""
        if "dense_resource" in generic:
            # A context renames each resource that it reads a second time.
            return _NamedModule(self.frontend, generic, self._name).shown()
        with self._errors():
            mutant = self._ir.Module.parse(generic, self._context)
        return _print(mutant, use_name_loc_as_prefix=True)


def _print(module: Any, **flags: bool) -> str:
    """Local scope writes aliases out, which MLIR 22 would lose inside a type that it does not know.

    It also drops the blobs of `dense_resource`.
    """
    text = str(module.operation.get_asm(use_local_scope=True, **flags))
    if "dense_resource<" in text:
        text = str(module.operation.get_asm(**flags))
    return text.rstrip() + "\n"


def _read(frontend: Frontend, source: bytes, name: str) -> _NamedModule:
    module = _NamedModule(frontend, source, name)
    module.name_values(source)
    return module


def parse_foreign(frontend: Frontend, source: bytes, name: str) -> _native.Program:
    # Parsing the printed text makes its lines those of the locations.
    module = _read(frontend, _read(frontend, source, name).shown().encode(), name)
    return _native.Program.parse_foreign(module.located(), name, module.show)
