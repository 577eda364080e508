#include "passes/analysis/Accumulation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mascod;

bool mascod::regroupsFreely(Operation *op) {
  if (isa<arith::AddIOp, arith::MulIOp>(op))
    return cast<arith::ArithIntegerOverflowFlagsInterface>(op)
               .getOverflowAttr()
               .getValue() == arith::IntegerOverflowFlags::none;
  if (isa<arith::MaximumFOp, arith::MinimumFOp>(op))
    return cast<arith::ArithFastMathInterface>(op)
               .getFastMathFlagsAttr()
               .getValue() == arith::FastMathFlags::none;
  return isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp, arith::MaxSIOp,
             arith::MaxUIOp, arith::MinSIOp, arith::MinUIOp>(op);
}

static StringRef combinerOf(OpOperand &use) {
  Operation *op = use.getOwner();
  auto difference = dyn_cast<arith::SubIOp>(op);
  if (difference && use.getOperandNumber() == 0 &&
      difference.getOverflowFlags() == arith::IntegerOverflowFlags::none)
    return arith::AddIOp::getOperationName();
  return regroupsFreely(op) ? op->getName().getStringRef() : "";
}

Accumulation::Accumulation(Value start) {
  constexpr unsigned maxTerms = 32;
  for (Value value = start; value.hasOneUse() && terms.size() < maxTerms;) {
    OpOperand &use = *value.use_begin();
    Operation *user = use.getOwner();
    if (user->getBlock() != start.getParentBlock())
      return;
    StringRef combiner = combinerOf(use);
    if (combiner.empty() || (!kind.empty() && combiner != kind)) {
      if (!kind.empty())
        end = &use;
      return;
    }
    kind = combiner;
    terms.push_back(user->getOperand(1 - use.getOperandNumber()));
    value = user->getResult(0);
  }
}

bool mascod::onlyAccumulates(Block &block, ValueRange carried) {
  return llvm::all_of(llvm::enumerate(carried), [&](auto value) {
    return Accumulation(value.value()).end ==
           &block.getTerminator()->getOpOperand(value.index());
  });
}
