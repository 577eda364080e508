// Where an op reads or writes by index, and whether that stays in bounds.

#ifndef MASCOD_PASSES_FAILURE_ACCESS_H
#define MASCOD_PASSES_FAILURE_ACCESS_H

#include "mutation/Analyses.h"

#include <optional>

namespace mascod {

struct Access {
  /// A load, store, extract or insert on a static shape.
  static std::optional<Access> of(mlir::Operation *op);

  /// The range of the index in each dimension, given those of the operands.
  llvm::SmallVector<mlir::ConstantIntRanges> ranges(
      llvm::function_ref<mlir::ConstantIntRanges(mlir::Value)> current) const;

  mlir::Operation *op;
  /// Takes the operands from `firstOperand` on to the indices.
  mlir::AffineMap map;
  unsigned firstOperand;
  /// The highest index in bounds, in each dimension.
  llvm::SmallVector<int64_t> last;
};

enum class Reach : uint8_t { NoAccess, Inside, Outside };

/// Where the accesses that follow from `value` within a few ops would go, if it
/// had `range`. An estimate, which never backs a `preserving` claim.
Reach reachIf(mlir::Value value, const mlir::ConstantIntRanges &range,
              Analyses &analyses);

} // namespace mascod

#endif // MASCOD_PASSES_FAILURE_ACCESS_H
