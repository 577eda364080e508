#include "passes/analysis/Flow.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mascod;

using Sources = SmallVector<OpOperand *, 2>;

/// How many leading operands an op does nothing to but move.
static unsigned movedOperands(Operation *op) {
  return llvm::StringSwitch<unsigned>(op->getName().getStringRef())
      .Cases({"tensor.extract", "tensor.extract_slice", "tensor.cast",
              "tensor.collapse_shape", "tensor.expand_shape", "tensor.reshape",
              "tensor.splat"},
             1)
      .Cases({"vector.broadcast", "vector.extract", "vector.transpose",
              "vector.shape_cast", "vector.extract_strided_slice"},
             1)
      .Cases({"tosa.reshape", "tosa.transpose", "tosa.reverse", "tosa.slice",
              "tosa.tile", "tosa.identity"},
             1)
      .Cases({"torch.aten.view", "torch.aten.reshape", "torch.aten.permute",
              "torch.aten.transpose.int", "torch.aten.t", "torch.aten.flip",
              "torch.aten.unsqueeze", "torch.aten.squeeze.dim",
              "torch.aten.slice.Tensor", "torch.aten.select.int",
              "torch.aten.expand", "torch.aten.broadcast_to",
              "torch.aten.contiguous", "torch.aten.flatten.using_ints"},
             1)
      .Cases({"tensor.insert", "tensor.insert_slice", "vector.insert",
              "vector.shuffle", "vector.insert_strided_slice"},
             2)
      .Cases({"tensor.concat", "tensor.from_elements", "vector.from_elements",
              "tosa.concat"},
             op->getNumOperands())
      .Default(0);
}

static OpOperand *yielded(Region &region, unsigned number) {
  return &region.front().getTerminator()->getOpOperand(number);
}

static Sources branchSources(BlockArgument argument) {
  Sources sources;
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    auto branch = dyn_cast<BranchOpInterface>(edge.getOwner());
    if (!branch)
      return {};
    SuccessorOperands passed =
        branch.getSuccessorOperands(edge.getOperandNumber());
    if (passed.isOperandProduced(argument.getArgNumber()) ||
        passed[argument.getArgNumber()].getType() != argument.getType())
      return {};
    sources.push_back(
        &branch->getOpOperand(passed.getOperandIndex(argument.getArgNumber())));
  }
  // A join of ranges depends on its order, which must not be a use list's.
  return sources.size() <= 2 ? sources : Sources();
}

static Sources linalgSources(linalg::LinalgOp op, Value value) {
  if (!op.hasPureTensorSemantics() ||
      op->getNumResults() != op.getNumDpsInits())
    return {};
  auto argument = dyn_cast<BlockArgument>(value);
  OpOperand *operand =
      argument ? &op->getOpOperand(argument.getArgNumber())
               : op.getDpsInitOperand(cast<OpResult>(value).getResultNumber());
  if (op.isDpsInput(operand))
    return {operand};
  OpOperand *computed = op.getMatchingYieldValue(operand);
  if (op.getMatchingIndexingMap(operand).isPermutation())
    return {argument ? operand : computed};
  return {operand, computed};
}

Sources mascod::sourcesOf(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && !argument.getOwner()->isEntryBlock())
    return branchSources(argument);
  Operation *op =
      argument ? argument.getOwner()->getParentOp() : value.getDefiningOp();
  unsigned number = argument ? argument.getArgNumber()
                             : cast<OpResult>(value).getResultNumber();

  if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    if (argument && number == 0)
      return {};
    number -= argument ? 1 : 0;
    return {&cast<LoopLikeOpInterface>(op).getInitsMutable()[number],
            yielded(op->getRegion(0), number)};
  }
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    if (value.getParentRegion() == &loop.getBefore())
      return {&op->getOpOperand(number), yielded(loop.getAfter(), number)};
    return {yielded(loop.getBefore(), number + 1)};
  }
  if (isa<scf::IfOp, affine::AffineIfOp>(op))
    return {yielded(op->getRegion(0), number),
            yielded(op->getRegion(1), number)};
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return linalgSources(structured, value);

  Sources sources;
  if (!argument)
    for (OpOperand &operand : op->getOpOperands().take_front(movedOperands(op)))
      sources.push_back(&operand);
  return sources;
}

ValueRange mascod::operandsBehind(Value value) {
  if (Operation *op = value.getDefiningOp())
    return op->getOperands();
  Operation *parent = value.getParentBlock()->getParentOp();
  if (!isa<scf::ForOp, affine::AffineForOp>(parent))
    return {};
  return parent->getOperands().drop_back(parent->getNumResults());
}

std::vector<Value> mascod::valuesBelow(Operation *root,
                                       function_ref<bool(Type)> tracks) {
  std::vector<Value> values;
  auto add = [&](ValueRange some) {
    llvm::copy_if(some, std::back_inserter(values),
                  [&](Value value) { return tracks(value.getType()); });
  };
  root->walk([&](Operation *op, const WalkStage &stage) {
    if (stage.isAfterAllRegions())
      add(op->getResults());
    else
      for (Block &block : op->getRegion(stage.getNextRegion()))
        add(block.getArguments());
  });
  return values;
}
