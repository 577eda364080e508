"""The sandbox agent: labels pairs by running them, in worker processes.

Only `pool`, `process` and this module run in the caller's process.
"""

import platform
from importlib.metadata import version

from mascod.sandbox.iree_flags import FLAGS
from mascod.sandbox.pool import Sandbox
from mascod.sandbox.process import Limits

__all__ = ["Limits", "Sandbox", "tool_versions"]


def tool_versions() -> dict[str, str]:
    """All that a label depends on, besides mascod itself."""
    from mascod._native import MLIR_VERSION

    packages = ("iree-base-compiler", "iree-base-runtime", "torch-mlir", "numpy")
    return {
        "mlir": MLIR_VERSION,
        **{package: version(package) for package in packages},
        "libc": " ".join(platform.libc_ver()),
        "machine": platform.machine(),
        "iree-flags": " ".join(FLAGS),
    }
