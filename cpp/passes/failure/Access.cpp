#include "passes/failure/Access.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/Utils/InferIntRangeCommon.h"
#include "passes/failure/Twins.h"

using namespace mlir;
using namespace mascod;

std::optional<Access> Access::of(Operation *op) {
  bool writes = isa<tensor::InsertOp, memref::StoreOp, affine::AffineStoreOp,
                    vector::StoreOp>(op);
  if (!writes && !isa<tensor::ExtractOp, memref::LoadOp, affine::AffineLoadOp,
                      vector::LoadOp>(op))
    return std::nullopt;
  // All of them take the value if they write, the container, and the indices.
  unsigned container = writes ? 1 : 0;
  auto type = cast<ShapedType>(op->getOperand(container).getType());
  if (!type.hasStaticShape() || type.getRank() == 0)
    return std::nullopt;
  Access access{
      op, AffineMap::getMultiDimIdentityMap(type.getRank(), op->getContext()),
      container + 1, to_vector(type.getShape())};
  if (isa<affine::AffineLoadOp, affine::AffineStoreOp>(op))
    access.map = op->getAttrOfType<AffineMapAttr>("map").getValue();
  for (int64_t &size : access.last)
    --size;
  auto lanes = dyn_cast<VectorType>(
      (writes ? op->getOperand(0) : op->getResult(0)).getType());
  if (lanes && lanes != type.getElementType())
    for (auto [last, size] :
         llvm::zip(llvm::reverse(access.last), llvm::reverse(lanes.getShape())))
      last -= size - 1;
  return access;
}

SmallVector<ConstantIntRanges>
Access::ranges(function_ref<ConstantIntRanges(Value)> current) const {
  auto operands =
      llvm::map_to_vector(op->getOperands().drop_front(firstOperand), current);
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr index) {
    return intrange::inferAffineExpr(
        index, ArrayRef(operands).take_front(map.getNumDims()),
        ArrayRef(operands).drop_front(map.getNumDims()));
  });
}

static bool isIntegerOp(Operation *op) {
  auto isInteger = [](Type type) { return type.isSignlessIntOrIndex(); };
  return isa<InferIntRangeInterface>(op) && op->getNumResults() == 1 &&
         llvm::all_of(op->getOperandTypes(), isInteger) &&
         isInteger(op->getResult(0).getType());
}

Reach mascod::reachIf(Value value, const ConstantIntRanges &range,
                      Analyses &analyses) {
  constexpr unsigned maxDepth = 4, maxUsers = 256;
  DenseMap<Value, ConstantIntRanges> supposed{{value, range}};
  auto known = [&](Value operand) { return rangeOf(operand, analyses); };
  auto current = [&](Value operand) {
    auto found = supposed.find(operand);
    return found == supposed.end() ? known(operand) : found->second;
  };

  // Each round reads only the last one's ranges, so the order of use lists
  // does not matter.
  SetVector<Operation *> users;
  users.insert_range(value.getUsers());
  for (unsigned depth = 0; depth < maxDepth && users.size() <= maxUsers;
       ++depth) {
    SmallVector<std::pair<Value, ConstantIntRanges>> inferred;
    for (Operation *user : users)
      if (isIntegerOp(user))
        cast<InferIntRangeInterface>(user).inferResultRanges(
            llvm::map_to_vector(user->getOperands(), current),
            [&](Value result, const ConstantIntRanges &found) {
              inferred.emplace_back(result, found);
            });
    for (auto &[result, found] : inferred) {
      if (result.hasNUsesOrMore(maxUsers))
        return Reach::NoAccess;
      supposed.insert_or_assign(result, found);
      users.insert_range(result.getUsers());
    }
  }

  Reach reach = Reach::NoAccess;
  for (Operation *user : users) {
    std::optional<Access> access = Access::of(user);
    if (!access ||
        llvm::none_of(user->getOperands().drop_front(access->firstOperand),
                      [&](Value index) { return supposed.contains(index); }))
      continue;
    reach = Reach::Inside;
    for (auto [before, after, last] : llvm::zip(
             access->ranges(known), access->ranges(current), access->last))
      if (!(before == after) &&
          (after.smin().isNegative() || after.smax().sgt(last)))
        return Reach::Outside;
  }
  return reach;
}
