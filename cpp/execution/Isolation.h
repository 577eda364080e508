// Keeps a program from the host. The JIT is a second fence: it links a program
// with the runtime and a list of math functions, and nothing else.

#ifndef MASCOD_EXECUTION_ISOLATION_H
#define MASCOD_EXECUTION_ISOLATION_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>

namespace mascod {

/// The name that `isolate` gives the entry function.
constexpr llvm::StringLiteral entryName = "program_entry";

/// Why no executor may run `op`, or "".
std::string refusalOf(mlir::Operation *op);

/// A declaration such as `printMemrefF32`, from MLIR's runner library.
bool isPrintHelper(mlir::Operation *op);

/// A copy of `entry` and what it uses. Its prints are gone, and so are all
/// names and attributes that could mean something to a linker or back end.
/// Sparse constants, which LLVM lacks and IREE misreads, become dense.
mlir::OwningOpRef<mlir::ModuleOp> isolate(mlir::ModuleOp module,
                                          llvm::StringRef entry);

} // namespace mascod

#endif // MASCOD_EXECUTION_ISOLATION_H
