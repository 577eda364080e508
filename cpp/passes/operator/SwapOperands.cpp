#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mutation/Operator.h"

using namespace mlir;
using namespace mascod;

namespace {

struct SwapOperands : OperatorOn<Operation *> {
  SwapOperands()
      : OperatorOn({"arith.swap-operands", Level::Operator, "arith",
                    "Swaps the operands of a binary op; preserves where the op "
                    "commutes."}) {}

  void find(Operation *op, Analyses &, Sites &sites) const override {
    if (!isa_and_present<arith::ArithDialect>(op->getDialect()) ||
        op->getNumOperands() != 2)
      return;
    Value lhs = op->getOperand(0), rhs = op->getOperand(1);
    if (lhs != rhs && lhs.getType() == rhs.getType())
      sites.add(preservingIf(op->hasTrait<OpTrait::IsCommutative>()),
                op->getName().stripDialect());
  }

  void apply(Operation *op, const Site &, Editor &editor) const override {
    editor.modifyOpInPlace(
        op, [&] { op->setOperands({op->getOperand(1), op->getOperand(0)}); });
  }
};

const Register<SwapOperands> registered;

} // namespace
