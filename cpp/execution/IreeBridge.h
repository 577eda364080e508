// Rewrites a program so that IREE reads it and computes it faithfully. Both
// routes give generic form, as IREE's MLIR is newer than ours, and both name
// the function `entryName`.

#ifndef MASCOD_EXECUTION_IREEBRIDGE_H
#define MASCOD_EXECUTION_IREEBRIDGE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mascod {

/// For a tensor program, which IREE lowers by itself.
std::string bridgeTensorProgram(mlir::ModuleOp module, llvm::StringRef entry);

using Shapes = std::vector<std::vector<int64_t>>;

/// For any other. IREE's host VM miscomputes scalar code, so the whole program
/// becomes loops in one kernel, for arguments and outputs of the given shapes.
/// The kernel takes a row number and two tables of i64, for the arguments and
/// the outputs. Their elements' bits stand side by side in that row.
llvm::Expected<std::string> bridgeAsKernel(mlir::ModuleOp module,
                                           llvm::StringRef entry,
                                           const Shapes &arguments,
                                           const Shapes &outputs);

} // namespace mascod

#endif // MASCOD_EXECUTION_IREEBRIDGE_H
