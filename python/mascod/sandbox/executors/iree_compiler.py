"""IREE's compiler, in process."""

import ctypes
from functools import lru_cache

from iree.compiler.api import Output, Session, Source, ctypes_dl

from mascod.sandbox.iree_flags import FLAGS
from mascod.sandbox.program import UnsupportedError

# The Python API wraps none of the three calls below that reach into `ctypes_dl`; they are part of
# IREE's stable C API. Workers are the unit of parallelism, so the compiler needs no threads.
ctypes_dl._initializeGlobalCL("mascod", "--mlir-disable-threading")

_ERROR = 2
_MAX_MESSAGE = 300
_Handler = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)


def compile_module(text: str) -> bytes:
    """Releases the GIL while it works. Raises UnsupportedError if IREE rejects the text."""
    result = _compile(text)
    if isinstance(result, str):
        raise UnsupportedError(f"IREE cannot compile it: {result}")
    return result


@lru_cache(maxsize=256)
def _compile(text: str) -> bytes | str:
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
            return errors[0].splitlines()[0][:_MAX_MESSAGE] if errors else "no reason given"
        try:
            invocation.output_vm_bytecode(output)
        except ValueError as error:
            return str(error)[:_MAX_MESSAGE]
        return bytes(output.map_memory())
