#ifndef MASCOD_EXECUTION_JIT_H
#define MASCOD_EXECUTION_JIT_H

#include "execution/Runtime.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace mascod {

/// Turns a module in the llvm dialect into machine code, which lives as long as
/// the result does.
llvm::Expected<std::shared_ptr<const Code>> jit(mlir::ModuleOp module,
                                                Plan plan);

} // namespace mascod

#endif // MASCOD_EXECUTION_JIT_H
