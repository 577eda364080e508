#include "passes/analysis/KnownIntegers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace mascod;
using Number = KnownIntegers::Number;

SmallVector<Number> KnownIntegers::get(ValueRange values) const {
  return llvm::map_to_vector(values, [&](Value value) { return get(value); });
}

void KnownIntegers::set(ValueRange values, ArrayRef<Number> known) {
  for (auto [value, number] : llvm::zip(values, known))
    set(value, number);
}

void KnownIntegers::forget(ValueRange values) {
  for (Value value : values)
    numbers.erase(value);
}

Number KnownIntegers::evaluate(AffineExpr expr, unsigned dims,
                               ValueRange operands) const {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return get(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return get(operands[dims + symbol.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Number lhs = evaluate(binary.getLHS(), dims, operands);
  Number rhs = evaluate(binary.getRHS(), dims, operands);
  if (!lhs || !rhs)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add)
    return llvm::checkedAdd(*lhs, *rhs);
  if (expr.getKind() == AffineExprKind::Mul)
    return llvm::checkedMul(*lhs, *rhs);
  if (*rhs < 1)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Mod)
    return llvm::mod(*lhs, *rhs);
  return expr.getKind() == AffineExprKind::FloorDiv
             ? llvm::divideFloorSigned(*lhs, *rhs)
             : llvm::divideCeilSigned(*lhs, *rhs);
}

Number KnownIntegers::extreme(AffineMap map, ValueRange operands,
                              bool greatest) const {
  Number best;
  for (AffineExpr expr : map.getResults()) {
    Number number = evaluate(expr, map.getNumDims(), operands);
    if (!number)
      return std::nullopt;
    if (!best || (*number > *best) == greatest)
      best = number;
  }
  return best;
}

/// Range inference on single points is an interpreter for all of arith that,
/// unlike a folder, leaves the op alone.
Number KnownIntegers::arithmetic(Operation *op) const {
  auto widthOf = [](Value value) {
    return ConstantIntRanges::getStorageBitwidth(value.getType());
  };
  auto inference = dyn_cast<InferIntRangeInterface>(op);
  if (!inference || !isa<arith::ArithDialect>(op->getDialect()) ||
      !op->getResult(0).getType().isSignlessIntOrIndex() ||
      widthOf(op->getResult(0)) == 0 || widthOf(op->getResult(0)) > 64)
    return std::nullopt;
  SmallVector<ConstantIntRanges, 3> points;
  for (Value operand : op->getOperands()) {
    Number number = get(operand);
    if (!number)
      return std::nullopt;
    points.push_back(ConstantIntRanges::constant(
        APInt(widthOf(operand), *number, /*isSigned=*/true,
              /*implicitTrunc=*/true)));
  }
  // MLIR 22 gives this quotient the wrong sign.
  if (isa<arith::CeilDivSIOp>(op) && points[0].smin().isMinSignedValue())
    return std::nullopt;
  Number result;
  inference.inferResultRangesFromOptional(
      llvm::to_vector_of<IntegerValueRange>(points),
      [&](Value, const IntegerValueRange &range) {
        if (!range.isUninitialized())
          if (std::optional<APInt> point = range.getValue().getConstantValue())
            result = point->getSExtValue();
      });
  return result;
}

void KnownIntegers::evaluate(Operation *op) {
  if (op->getNumResults() != 1)
    forget(op->getResults());
  else if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
               op))
    set(op->getResult(0),
        extreme(op->getAttrOfType<AffineMapAttr>("map").getValue(),
                op->getOperands(), isa<affine::AffineMaxOp>(op)));
  else
    set(op->getResult(0), arithmetic(op));
}

KnownIntegers::Bounds KnownIntegers::bounds(Operation *loop) const {
  if (auto op = dyn_cast<affine::AffineForOp>(loop))
    return {extreme(op.getLowerBoundMap(), op.getLowerBoundOperands(), true),
            extreme(op.getUpperBoundMap(), op.getUpperBoundOperands(), false),
            op.getStepAsInt()};
  auto op = cast<scf::ForOp>(loop);
  if (op.getUnsignedCmp())
    return {};
  return {get(op.getLowerBound()), get(op.getUpperBound()), get(op.getStep())};
}

std::optional<bool> KnownIntegers::condition(Operation *branch) const {
  if (auto op = dyn_cast<scf::IfOp>(branch)) {
    Number number = get(op.getCondition());
    return number ? std::optional(*number != 0) : std::nullopt;
  }
  IntegerSet set = cast<affine::AffineIfOp>(branch).getIntegerSet();
  for (auto [expr, isEquality] :
       llvm::zip(set.getConstraints(), set.getEqFlags())) {
    Number number = evaluate(expr, set.getNumDims(), branch->getOperands());
    if (!number)
      return std::nullopt;
    if (isEquality ? *number != 0 : *number < 0)
      return false;
  }
  return true;
}
