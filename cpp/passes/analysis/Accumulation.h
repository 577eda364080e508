// Running values, such as sums and maxima, whose terms may come in any order.

#ifndef MASCOD_PASSES_ANALYSIS_ACCUMULATION_H
#define MASCOD_PASSES_ANALYSIS_ACCUMULATION_H

#include "mlir/IR/Operation.h"

namespace mascod {

/// Whether `op` is associative and commutative to the bit. Float sums are not,
/// nor are integer sums that may turn an overflow on the way into poison.
bool regroupsFreely(mlir::Operation *op);

/// A chain of ops of one kind that fold terms into a running value.
struct Accumulation {
  /// Follows `start` for as long as nothing else sees the running value.
  explicit Accumulation(mlir::Value start);

  /// The name of the combining op, with `subi` counted as `addi`.
  llvm::StringRef kind;
  llvm::SmallVector<mlir::Value, 2> terms;
  /// The one use of the final value. Null if there is no such chain.
  mlir::OpOperand *end = nullptr;
};

/// Whether each of `carried` is accumulated into the operand that `block`
/// yields for it, so that the runs of `block` may come in any order.
bool onlyAccumulates(mlir::Block &block, mlir::ValueRange carried);

} // namespace mascod

#endif // MASCOD_PASSES_ANALYSIS_ACCUMULATION_H
