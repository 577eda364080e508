// What the operators that fail at some sites and preserve at others share.

#ifndef MASCOD_PASSES_FAILURE_TWINS_H
#define MASCOD_PASSES_FAILURE_TWINS_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/Utils/InferIntRangeCommon.h"
#include "mutation/Operator.h"
#include "passes/analysis/IntegerFacts.h"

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

/// The range of an integer, in the form that MLIR's inference rules take.
inline mlir::ConstantIntRanges rangeOf(mlir::Value value, Analyses &analyses) {
  if (integerWidth(value.getType()) == 0)
    return mlir::ConstantIntRanges::maxRange(0);
  llvm::ConstantRange known = analyses.get<IntegerFacts>().of(value).range;
  return {known.getUnsignedMin(), known.getUnsignedMax(), known.getSignedMin(),
          known.getSignedMax()};
}

} // namespace mascod

#endif // MASCOD_PASSES_FAILURE_TWINS_H
