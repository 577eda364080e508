// The bits of integer values on which what a program does can depend.

#ifndef MASCOD_PASSES_ANALYSIS_DEMANDEDBITS_H
#define MASCOD_PASSES_ANALYSIS_DEMANDEDBITS_H

#include "mlir/IR/Operation.h"

namespace mascod {

/// Whether an op has an overflow, exactness, fast-math or rounding flag. Such
/// an op may give poison, or other bits, where the plain op does not.
bool hasFlags(mlir::Operation *op);

/// Relies on no fact but the values of constants, so an edit may change all
/// undemanded bits of any other value at once.
class DemandedBits {
public:
  explicit DemandedBits(mlir::Operation *root);

  /// `value` must have an `integerWidth`.
  const llvm::APInt &of(mlir::Value value) const { return demanded.at(value); }

private:
  llvm::DenseMap<mlir::Value, llvm::APInt> demanded;
};

} // namespace mascod

#endif // MASCOD_PASSES_ANALYSIS_DEMANDEDBITS_H
