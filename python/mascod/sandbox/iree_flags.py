"""How IREE is configured. A dataset's manifest records it."""

SESSION_FLAGS = (
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    # `host` fuses multiply and add, and differs between machines.
    "--iree-llvmcpu-target-cpu=generic",
    "--iree-input-demote-f64-to-f32=false",
    "--iree-llvmcpu-reassociate-fp-reductions=false",
    "--iree-llvmcpu-skip-intermediate-roundings=false",
    "--iree-opt-strip-assertions=false",
    # Constants must meet the same code as other values, and not run inside the compiler.
    "--iree-opt-const-eval=false",
    "--iree-opt-const-expr-hoisting=false",
    # The bridge bounds the stack of the kernels that it writes.
    "--iree-llvmcpu-fail-on-out-of-bounds-stack-allocation=false",
    "--iree-llvmcpu-debug-symbols=false",
    "--iree-llvmcpu-link-ukernel-bitcode=false",
    # These save compile time, as do the global ones.
    "--iree-llvmcpu-loop-unrolling=false",
    "--iree-hal-executable-debug-level=0",
    "--iree-torch-emit-async-entry-points=false",
)

GLOBAL_FLAGS = (
    "--iree-hal-memoization=false",
    "--iree-hal-indirect-command-buffers=false",
)
"""IREE takes these once for a process. LLVM's `--fast-isel` is no saving: it miscompiles here."""

FLAGS = SESSION_FLAGS + GLOBAL_FLAGS
