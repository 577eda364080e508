"""IREE's compiler, in process."""

import ctypes
from collections.abc import Sequence

from iree.compiler.api import Output, Session, Source, ctypes_dl

from mascod.sandbox.iree_flags import FLAGS
from mascod.sandbox.program import UnsupportedError

# The Python API wraps none of the three calls below that reach into `ctypes_dl`; they are part of
# IREE's stable C API. Workers are the unit of parallelism, so the compiler needs no threads.
ctypes_dl._initializeGlobalCL("mascod", "--mlir-disable-threading")

_ERROR = 2
_MAX_MESSAGE = 300
_Handler = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)


def merge_modules(texts: Sequence[str], prefixes: Sequence[str]) -> str:
    """One module with the symbols of all, those of each under its prefix."""
    from iree.compiler import ir

    with ir.Context(), ir.Location.unknown():
        merged = ir.Module.create()
        for text, prefix in zip(texts, prefixes, strict=True):
            try:
                module = ir.Module.parse(text)
            except ir.MLIRError as error:
                raise UnsupportedError(str(error)) from None
            symbols = list(module.body.operations)
            for symbol in symbols:
                name = ir.SymbolTable.get_symbol_name(symbol).value
                for user in symbols:
                    if user.operation.name == "func.func":
                        ir.SymbolTable.replace_all_symbol_uses(name, prefix + name, user)
                ir.SymbolTable.set_symbol_name(symbol, prefix + name)
            for symbol in symbols:
                merged.body.append(symbol)
        return str(merged.operation.get_asm(print_generic_op_form=True))


def compile_module(text: str) -> bytes:
    """Releases the GIL while it works. Raises UnsupportedError if IREE rejects the text."""
    errors: list[str] = []

    def note(severity: int, message: int, length: int, _: int) -> None:
        if severity == _ERROR:
            errors.append(ctypes.string_at(message, length).decode(errors="replace"))

    handler = _Handler(note)
    with Session() as session, Output.open_membuffer() as output:
        session.set_flags(*FLAGS)
        invocation = session.invocation()
        handle = ctypes.c_void_p(invocation._inv_p)
        ctypes_dl._dylib.ireeCompilerInvocationEnableCallbackDiagnostics(handle, 0, handler, None)
        ctypes_dl._dylib.ireeCompilerInvocationSetVerifyIR(handle, False)
        source = Source.wrap_buffer(session, text.encode() + b"\0")
        if not (invocation.parse_source(source) and invocation.execute()):
            raise _rejection(errors[0] if errors else "no reason given")
        try:
            invocation.output_vm_bytecode(output)
        except ValueError as error:
            raise _rejection(str(error)) from None
        return bytes(output.map_memory())


def _rejection(reason: str) -> UnsupportedError:
    return UnsupportedError(f"IREE cannot compile it: {reason.splitlines()[0][:_MAX_MESSAGE]}")
