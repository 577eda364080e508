#include "passes/analysis/IntegerFacts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "passes/analysis/Flow.h"

using namespace mlir;
using namespace mascod;
using llvm::ConstantRange;
using llvm::KnownBits;

unsigned mascod::integerWidth(Type type) {
  if (isa<TensorType, VectorType>(type))
    type = getElementTypeOrSelf(type);
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  return type.isInteger() ? type.getIntOrFloatBitWidth() : 0;
}

std::optional<APInt> mascod::integerConstant(Value value) {
  APInt constant;
  if (value.getDefiningOp<arith::ConstantOp>() &&
      matchPattern(value, m_ConstantInt(&constant)))
    return constant;
  return std::nullopt;
}

IntegerFact::IntegerFact(const KnownBits &known, const ConstantRange &within)
    : bits(known.unionWith(within.toKnownBits())), range(within) {
  if (!bits.hasConflict())
    for (bool isSigned : {false, true})
      range = range.intersectWith(ConstantRange::fromKnownBits(bits, isSigned));
  // Only an op that is never defined has no value at all.
  if (bits.hasConflict() || range.isEmptySet()) {
    bits.resetAll();
    range = ConstantRange::getFull(bits.getBitWidth());
  }
}

bool IntegerFact::canEqual(const IntegerFact &other) const {
  return KnownBits::eq(bits, other.bits).value_or(true) &&
         !range.intersectWith(other.range).isEmptySet();
}

IntegerFact IntegerFact::join(const IntegerFact &other, unsigned count) const {
  constexpr unsigned patience = 4;
  IntegerFact joined = unknown(bits.getBitWidth());
  if (count > 3 * patience)
    return joined;
  joined.bits = bits.intersectWith(other.bits);
  if (count > patience)
    return {joined.bits, joined.range};
  joined.range = range.unionWith(other.range);
  return joined;
}

bool mascod::isIdleClamp(StringRef op, const IntegerFact &x,
                         const APInt &bound) {
  if (op.starts_with("min"))
    return op.ends_with("si") ? x.range.getSignedMax().sle(bound)
                              : x.range.getUnsignedMax().ule(bound);
  return op.ends_with("si") ? x.range.getSignedMin().sge(bound)
                            : x.range.getUnsignedMin().uge(bound);
}

/// Proofs rest on these rules, so they are LLVM's and not those behind
/// `InferIntRangeInterface`. Those track no known bits, and in MLIR 22 some are
/// unsound: `ceildivsi` loses the quotient of the least integer, and an affine
/// `d0 mod 2` over [1, 2] has a range without 1.
static std::optional<IntegerFact> binary(Operation *op, const IntegerFact &x,
                                         const IntegerFact &y) {
  const KnownBits &a = x.bits, &b = y.bits;
  const ConstantRange &r = x.range, &s = y.range;
  if (isa<arith::AddIOp>(op))
    return {{KnownBits::add(a, b), r.add(s)}};
  if (isa<arith::SubIOp>(op))
    return {{KnownBits::sub(a, b), r.sub(s)}};
  if (isa<arith::MulIOp>(op))
    return {{KnownBits::mul(a, b), op->getOperand(0) == op->getOperand(1)
                                       ? r.abs().multiply(r.abs())
                                       : r.multiply(s)}};
  if (isa<arith::AndIOp>(op))
    return {{a & b, r.binaryAnd(s)}};
  if (isa<arith::OrIOp>(op))
    return {{a | b, r.binaryOr(s)}};
  if (isa<arith::XOrIOp>(op))
    return {{a ^ b, r.binaryXor(s)}};
  if (isa<arith::DivUIOp>(op))
    return IntegerFact(r.udiv(s));
  if (isa<arith::DivSIOp>(op) ||
      (isa<arith::FloorDivSIOp>(op) && x.isNonNegative() && y.isNonNegative()))
    return IntegerFact(r.sdiv(s));
  if (isa<arith::RemUIOp>(op))
    return IntegerFact(r.urem(s));
  if (isa<arith::RemSIOp>(op))
    return IntegerFact(r.srem(s));
  if (isa<arith::MinSIOp>(op))
    return {{a.intersectWith(b), r.smin(s)}};
  if (isa<arith::MaxSIOp>(op))
    return {{a.intersectWith(b), r.smax(s)}};
  if (isa<arith::MinUIOp>(op))
    return {{a.intersectWith(b), r.umin(s)}};
  if (isa<arith::MaxUIOp>(op))
    return {{a.intersectWith(b), r.umax(s)}};
  // An executor may put any bits in place of an oversized shift.
  if (s.getUnsignedMax().uge(a.getBitWidth()))
    return std::nullopt;
  if (isa<arith::ShLIOp>(op))
    return {{KnownBits::shl(a, b), r.shl(s)}};
  if (isa<arith::ShRUIOp>(op))
    return {{KnownBits::lshr(a, b), r.lshr(s)}};
  if (isa<arith::ShRSIOp>(op))
    return {{KnownBits::ashr(a, b), r.ashr(s)}};
  return std::nullopt;
}

static std::optional<IntegerFact> unary(Operation *op, const IntegerFact &x,
                                        unsigned width) {
  if (isa<arith::ExtSIOp, arith::IndexCastOp>(op))
    return {{x.bits.sextOrTrunc(width), x.range.sextOrTrunc(width)}};
  if (isa<arith::ExtUIOp, arith::IndexCastUIOp, arith::TruncIOp>(op))
    return {{x.bits.zextOrTrunc(width), x.range.zextOrTrunc(width)}};
  if (isa<math::AbsIOp>(op))
    return IntegerFact(x.range.abs());
  if (isa<math::CtPopOp>(op))
    return IntegerFact(x.range.ctpop());
  if (isa<math::CountLeadingZerosOp>(op))
    return IntegerFact(x.range.ctlz());
  if (isa<math::CountTrailingZerosOp>(op))
    return IntegerFact(x.range.cttz());
  return std::nullopt;
}

static IntegerFact ofConstant(Attribute value, unsigned width) {
  if (auto scalar = dyn_cast<IntegerAttr>(value))
    return IntegerFact(scalar.getValue());
  auto dense = dyn_cast<DenseIntElementsAttr>(value);
  if (!dense || dense.empty())
    return IntegerFact::unknown(width);
  IntegerFact fact(*dense.begin());
  if (!dense.isSplat())
    for (const APInt &element : dense)
      fact = fact.join(IntegerFact(element), 0);
  return fact;
}

/// The values that stand in relation `predicate` to some value of `other`.
static ConstantRange satisfying(arith::CmpIPredicate predicate,
                                const ConstantRange &other) {
  using llvm::CmpInst;
  static constexpr CmpInst::Predicate inArithOrder[] = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,  CmpInst::ICMP_SLT,
      CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
      CmpInst::ICMP_ULT, CmpInst::ICMP_ULE, CmpInst::ICMP_UGT,
      CmpInst::ICMP_UGE};
  return ConstantRange::makeAllowedICmpRegion(
      inArithOrder[static_cast<size_t>(predicate)], other);
}

IntegerFact IntegerFacts::chosenBy(Operation *select, unsigned arm) const {
  Value value = select->getOperand(arm);
  IntegerFact fact = of(value);
  auto test = select->getOperand(0).getDefiningOp<arith::CmpIOp>();
  if (!test || test.getLhs() != value)
    return fact;
  std::optional<APInt> bound = integerConstant(test.getRhs());
  if (!bound)
    return fact;
  arith::CmpIPredicate holds =
      arm == 1 ? test.getPredicate()
               : arith::invertPredicate(test.getPredicate());
  return {fact.bits, fact.range.intersectWith(satisfying(holds, *bound))};
}

ConstantRange IntegerFacts::rangeOf(AffineMap map, AffineExpr expr,
                                    ValueRange operands) const {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return APInt(64, constant.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return of(operands[dim.getPosition()]).range;
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return of(operands[map.getNumDims() + symbol.getPosition()]).range;
  auto both = cast<AffineBinaryOpExpr>(expr);
  ConstantRange lhs = rangeOf(map, both.getLHS(), operands);
  ConstantRange rhs = rangeOf(map, both.getRHS(), operands);
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::Add)
    return lhs.add(rhs);
  if (kind == AffineExprKind::Mul)
    return lhs.multiply(rhs);
  if (kind == AffineExprKind::Mod && rhs.isAllPositive())
    return {APInt(64, 0), rhs.getSignedMax()};
  if (kind == AffineExprKind::FloorDiv && rhs.isAllPositive() &&
      lhs.isAllNonNegative())
    return lhs.udiv(rhs);
  return ConstantRange::getFull(64);
}

/// A counter that starts within `lower` and stays below some value of `upper`.
static ConstantRange counted(const ConstantRange &lower,
                             const ConstantRange &upper) {
  if (lower.getSignedMin().sge(upper.getSignedMax()))
    return lower;
  return {lower.getSignedMin(), upper.getSignedMax()};
}

std::optional<IntegerFact>
IntegerFacts::ofInduction(BlockArgument argument) const {
  Operation *op = argument.getOwner()->getParentOp();
  if (argument.getArgNumber() != 0)
    return std::nullopt;
  if (auto loop = dyn_cast<scf::ForOp>(op); loop && !loop.getUnsignedCmp()) {
    IntegerFact lower = of(loop.getLowerBound());
    KnownBits strides(lower.bits.getBitWidth());
    strides.Zero.setLowBits(of(loop.getStep()).bits.countMinTrailingZeros());
    return {{KnownBits::add(lower.bits, strides),
             counted(lower.range, of(loop.getUpperBound()).range)}};
  }
  auto loop = dyn_cast<affine::AffineForOp>(op);
  if (!loop)
    return std::nullopt;
  // Each result of a bound's map is a bound.
  AffineMap lower = loop.getLowerBoundMap(), upper = loop.getUpperBoundMap();
  return IntegerFact(counted(
      rangeOf(lower, lower.getResult(0), loop.getLowerBoundOperands()),
      rangeOf(upper, upper.getResult(0), loop.getUpperBoundOperands())));
}

IntegerFact IntegerFacts::compute(Value value) const {
  unsigned width = integerWidth(value.getType());
  IntegerFact unknown = IntegerFact::unknown(width);
  Operation *op = value.getDefiningOp();
  if (!op)
    return ofInduction(cast<BlockArgument>(value)).value_or(unknown);
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return IntegerFact(rangeOf(apply.getMap(), apply.getMap().getResult(0),
                               apply.getOperands()));
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return ofConstant(constant.getValue(), width);
  if (auto index = dyn_cast<linalg::IndexOp>(op)) {
    int64_t size = cast<linalg::LinalgOp>(op->getParentOp())
                       .getStaticLoopRanges()[index.getDim()];
    return size > 0
               ? IntegerFact(ConstantRange(APInt(width, 0), APInt(width, size)))
               : unknown;
  }
  if (isa<arith::SelectOp>(op))
    return chosenBy(op, 1).join(chosenBy(op, 2), 0);
  if (!llvm::all_of(op->getOperandTypes(), integerWidth))
    return unknown;
  if (op->getNumOperands() == 1)
    return unary(op, of(op->getOperand(0)), width).value_or(unknown);
  if (op->getNumOperands() == 2)
    return binary(op, of(op->getOperand(0)), of(op->getOperand(1)))
        .value_or(unknown);
  return unknown;
}

IntegerFacts::IntegerFacts(Operation *root) {
  solveForward<IntegerFact>(valuesBelow(root, integerWidth), facts,
                            [&](Value value) { return compute(value); });
}

IntegerFact IntegerFacts::of(Value value) const {
  auto found = facts.find(value);
  return found == facts.end()
             ? IntegerFact::unknown(integerWidth(value.getType()))
             : found->second;
}
