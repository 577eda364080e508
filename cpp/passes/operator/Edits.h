// The ways in which operators put a new value in the place of an old one.

#ifndef MASCOD_PASSES_OPERATOR_EDITS_H
#define MASCOD_PASSES_OPERATOR_EDITS_H

#include "mutation/Operator.h"

namespace mascod {

/// Gives the uses of `value` what `build` makes of it, right after its
/// definition.
void wrapUses(mlir::Value value, Editor &editor,
              llvm::function_ref<mlir::Value()> build);

/// These two also erase the arithmetic and the constants that fall out of use,
/// as left-over code would point at the edit.
void replaceAndSweep(mlir::Operation *op, mlir::Value replacement,
                     Editor &editor);
void setAndSweep(mlir::OpOperand &operand, mlir::Value replacement,
                 Editor &editor);

/// An operator whose edit is to swap the first two operands.
struct SwapsFirstTwo : OperatorOn<mlir::Operation *> {
  using OperatorOn::OperatorOn;

  void apply(mlir::Operation *op, const Site &, Editor &) const final {
    mlir::Value first = op->getOperand(0);
    op->setOperand(0, op->getOperand(1));
    op->setOperand(1, first);
  }
};

} // namespace mascod

#endif // MASCOD_PASSES_OPERATOR_EDITS_H
