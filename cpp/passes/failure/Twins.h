// What the operators that fail at some sites and preserve at others share.

#ifndef MASCOD_PASSES_FAILURE_TWINS_H
#define MASCOD_PASSES_FAILURE_TWINS_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/Utils/InferIntRangeCommon.h"
#include "mutation/Operator.h"

namespace mascod {

inline Effect failingUnless(bool harmless) {
  return harmless ? Effect::Preserving : Effect::Failing;
}

inline Effect failingIf(bool harmful) {
  return harmful ? Effect::Failing : Effect::Changing;
}

/// The outcome of a comparison, if the ranges leave only one.
inline std::optional<bool> decide(mlir::arith::CmpIPredicate predicate,
                                  const mlir::ConstantIntRanges &lhs,
                                  const mlir::ConstantIntRanges &rhs) {
  // MLIR keeps the two enums in step.
  return mlir::intrange::evaluatePred(
      static_cast<mlir::intrange::CmpPredicate>(predicate), lhs, rhs);
}

/// Sets an operand, and erases the op that computed the old one if nothing else
/// needs it: a value left without a use would point at the edit.
inline void redirect(Editor &editor, mlir::OpOperand &use, mlir::Value value) {
  mlir::Operation *old = use.get().getDefiningOp();
  use.set(value);
  if (old && mlir::isOpTriviallyDead(old))
    editor.eraseOp(old);
}

} // namespace mascod

#endif // MASCOD_PASSES_FAILURE_TWINS_H
