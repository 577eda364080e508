#include "passes/analysis/FloatFacts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"
#include "passes/analysis/Flow.h"
#include "passes/analysis/IntegerFacts.h"
#include "passes/analysis/Torch.h"

#include <cmath>

using namespace mlir;
using namespace mascod;

static constexpr double infinity = FloatFact::infinity;

bool mascod::holdsFloats(Type type) {
  if (std::optional<TorchTensor> tensor = TorchTensor::of(type))
    return tensor->holdsFloats();
  if (isa<TensorType, VectorType>(type))
    type = getElementTypeOrSelf(type);
  return type.isF16() || type.isBF16() || type.isF32() || type.isF64();
}

std::optional<double> mascod::floatConstant(Value value) {
  APFloat constant(0.0);
  if (isa_and_present<arith::ConstantOp, tosa::ConstOp>(
          value.getDefiningOp()) &&
      holdsFloats(value.getType()) &&
      matchPattern(value, m_ConstantFloat(&constant)))
    return constant.convertToDouble();
  return std::nullopt;
}

SmallVector<double, 2> mascod::neighboursOf(double constant) {
  if (constant == 0)
    return {-0.5, 0.5};
  bool isModest = std::abs(constant) > 1e-4 && std::abs(constant) < 3e4;
  if (!isModest)
    return {};
  return {std::min(constant / 2, constant * 2),
          std::max(constant / 2, constant * 2)};
}

FloatFact FloatFact::exactly(double value) {
  if (std::isnan(value))
    return {};
  return {value, value, false, value == 0 && std::signbit(value)};
}

FloatFact FloatFact::join(const FloatFact &other, unsigned count) const {
  FloatFact joined{std::min(low, other.low), std::max(high, other.high),
                   nan || other.nan, negativeZero || other.negativeZero};
  if (count > 2 && joined.low < low)
    joined.low = joined.low >= 0 ? 0 : -infinity;
  if (count > 2 && joined.high > high)
    joined.high = infinity;
  return joined;
}

/// An upper bound on what `bound` rounds to in any of the four float types, of
/// which f16 has the least range and bf16 the least precision.
static double roundUp(double bound) {
  constexpr double large = 6e4, tiny = 1e-4, slack = 0.01;
  if (std::isnan(bound) || bound > large)
    return infinity;
  if (std::abs(bound) < tiny)
    return bound > 0 ? 2 * tiny : 0;
  bound = std::max(bound, -large);
  return bound + slack * std::abs(bound);
}

static FloatFact rounded(FloatFact fact) {
  fact.low = -roundUp(-fact.low);
  fact.high = roundUp(fact.high);
  fact.negativeZero &= fact.canBeZero();
  return fact;
}

static FloatFact negated(const FloatFact &x) {
  return {-x.high, -x.low, x.nan, x.canBeZero()};
}

static FloatFact magnitude(const FloatFact &x) {
  return {std::max({0.0, x.low, -x.high}), std::max(x.high, -x.low), x.nan,
          false};
}

static FloatFact sum(const FloatFact &x, const FloatFact &y) {
  return rounded({x.low + y.low, x.high + y.high,
                  x.nan || y.nan || !(x.isFinite() || y.isFinite()),
                  x.negativeZero && y.negativeZero});
}

static FloatFact product(const FloatFact &x, const FloatFact &y) {
  bool isUnsigned = x.isAtLeast(0) && y.isAtLeast(0);
  if (!x.isFinite() || !y.isFinite())
    return isUnsigned ? FloatFact{0, infinity, true, false} : FloatFact();
  auto [low, high] = std::minmax(
      {x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high});
  return rounded({low, high, x.nan || y.nan, !isUnsigned});
}

static FloatFact reciprocal(const FloatFact &x) {
  if (!x.isAtLeast(0))
    return {};
  return rounded({x.high > 0 ? 1 / x.high : 0, x.low > 0 ? 1 / x.low : infinity,
                  x.nan, false});
}

/// Holds whether NaN wins or loses, and whichever of two zeros wins.
static FloatFact larger(const FloatFact &x, const FloatFact &y) {
  FloatFact fact = x.join(y, 0);
  fact.low = std::min({std::max(x.low, y.low), x.nan ? y.low : infinity,
                       y.nan ? x.low : infinity});
  fact.negativeZero &= fact.canBeZero();
  return fact;
}

static FloatFact smaller(const FloatFact &x, const FloatFact &y) {
  FloatFact fact = negated(larger(negated(x), negated(y)));
  fact.negativeZero &= x.negativeZero || y.negativeZero;
  return fact;
}

/// Holds whether a NaN stays or turns into a bound, and whichever zero wins.
static FloatFact clamped(const FloatFact &x, double low, double high) {
  auto clamp = [&](double bound) {
    return std::min(std::max(bound, low), high);
  };
  return {clamp(x.nan ? -infinity : x.low), clamp(x.nan ? infinity : x.high),
          x.nan,
          x.negativeZero || (low == 0 && std::signbit(low)) ||
              (high == 0 && std::signbit(high))};
}

/// IEEE's maximum: NaN wins, and +0 is larger than -0.
static FloatFact maximum(const FloatFact &x, const FloatFact &y) {
  FloatFact fact = x.join(y, 0);
  fact.low = std::max(x.low, y.low);
  fact.negativeZero &= !x.isAtLeast(0) && !y.isAtLeast(0);
  return fact;
}

static FloatFact ofConstant(Attribute value) {
  if (auto scalar = dyn_cast<FloatAttr>(value))
    return FloatFact::exactly(scalar.getValueAsDouble());
  auto dense = dyn_cast<DenseFPElementsAttr>(value);
  if (!dense || dense.empty())
    return {};
  FloatFact fact = FloatFact::exactly((*dense.begin()).convertToDouble());
  if (!dense.isSplat())
    for (const APFloat &element : dense)
      fact = fact.join(FloatFact::exactly(element.convertToDouble()), 0);
  return fact;
}

static FloatFact ofInteger(Value value, bool isSigned, Analyses &analyses) {
  llvm::ConstantRange range = analyses.get<IntegerFacts>().of(value).range;
  APInt low = isSigned ? range.getSignedMin() : range.getUnsignedMin();
  APInt high = isSigned ? range.getSignedMax() : range.getUnsignedMax();
  return rounded({low.roundToDouble(isSigned), high.roundToDouble(isSigned),
                  false, false});
}

FloatFact FloatFacts::operand(Operation *op, unsigned number) const {
  if (std::optional<double> scalar = torchNumber(op, number))
    return rounded(FloatFact::exactly(*scalar));
  return number < op->getNumOperands() ? of(op->getOperand(number))
                                       : FloatFact();
}

FloatFact FloatFacts::compute(Operation *op, Analyses &analyses) const {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return ofConstant(constant.getValue());
  if (auto constant = dyn_cast<tosa::ConstOp>(op))
    return ofConstant(constant.getValues());
  if (isa<arith::SIToFPOp, arith::UIToFPOp>(op) &&
      integerWidth(op->getOperand(0).getType()))
    return ofInteger(op->getOperand(0), isa<arith::SIToFPOp>(op), analyses);

  StringRef name = atenName(op);
  if (llvm::is_contained({"arith", "math", "tosa"},
                         op->getName().getDialectNamespace()))
    name = op->getName().stripDialect();
  auto is = [&](std::initializer_list<StringRef> names) {
    return llvm::is_contained(names, name);
  };
  FloatFact x = operand(op, 0), y = operand(op, 1);
  FloatFact zero = FloatFact::exactly(0), nonNegative{0, infinity, true, false};
  auto nanMode = op->getAttrOfType<tosa::NanPropagationModeAttr>("nan_mode");
  if (nanMode && nanMode.getValue() == tosa::NanPropagationMode::IGNORE)
    return {};

  if (is({"select", "where.self"}))
    return y.join(operand(op, 2), 0);
  if (is({"extf", "max_pool2d", "reduce_max", "reduce_min", "amax", "amin",
          "max.dim", "min.dim"}))
    return x;
  if (is({"truncf"}))
    return rounded({x.low, x.high, x.nan, !x.isAtLeast(0)});
  if (is({"floor", "ceil", "round", "roundeven", "trunc"}))
    return {std::floor(x.low), std::ceil(x.high), x.nan, !x.isAtLeast(0)};
  if (is({"absf", "abs"}))
    return magnitude(x);
  if (is({"negf", "neg"}))
    return negated(x);
  if (is({"addf", "add"}) ||
      (is({"add.Tensor", "add.Scalar"}) && torchNumber(op, 2) == 1.0))
    return sum(x, y);
  if (is({"subf", "sub"}) ||
      (is({"sub.Tensor", "sub.Scalar"}) && torchNumber(op, 2) == 1.0))
    return sum(x, negated(y));
  bool isProduct = is({"mulf", "mul", "mul.Tensor", "mul.Scalar"}) &&
                   op->getNumOperands() > 1;
  if ((isProduct && op->getOperand(0) == op->getOperand(1)) ||
      (is({"pow.Tensor_Scalar"}) && torchNumber(op, 1) == 2.0))
    return product(magnitude(x), magnitude(x));
  if (isProduct)
    return product(x, y);
  if (is({"divf", "div.Tensor", "div.Scalar"}))
    return product(x, reciprocal(y));
  if (is({"reciprocal"}))
    return reciprocal(x);
  if (is({"maximumf"}))
    return maximum(x, y);
  if (is({"maxnumf", "maximum", "clamp_min"}))
    return larger(x, y);
  if (is({"minimumf", "minnumf", "minimum", "clamp_max"}))
    return smaller(x, y);
  if (auto clamp = dyn_cast<tosa::ClampOp>(op))
    return smaller(maximum(x, ofConstant(clamp.getMinVal())),
                   ofConstant(clamp.getMaxVal()));
  if (auto bounds =
          is({"clamp", "hardtanh"}) ? torchClampBounds(op) : std::nullopt)
    return rounded(clamped(x, bounds->first, bounds->second));
  if (is({"relu"}))
    return maximum(x, zero);
  if (is({"relu6"}))
    return smaller(maximum(x, zero), FloatFact::exactly(6));
  if (is({"exp"}))
    return rounded({0, std::exp(std::max(x.high, 0.0)), x.nan, false});
  if (is({"sqrt"}))
    return rounded({0, std::sqrt(std::max(x.high, 0.0)), x.nan || x.low < 0,
                    x.negativeZero});
  if (is({"sigmoid", "softmax.int", "_softmax"}))
    return rounded({0, 1, true, false});
  if (is({"tanh", "erf"}))
    return rounded({-1, 1, x.nan, true});
  if (is({"rsqrt", "reduce_sum", "sum", "sum.dim_IntList", "mean", "mean.dim",
          "cumsum", "adaptive_avg_pool2d"}) &&
      x.isAtLeast(0))
    return nonNegative;
  if (is({"matmul", "mm", "bmm"}) && x.isAtLeast(0) && y.isAtLeast(0))
    return nonNegative;
  return {};
}

FloatFacts::FloatFacts(Operation *root, Analyses &analyses) {
  solveForward<FloatFact>(
      valuesBelow(root, holdsFloats), facts, [&](Value value) {
        Operation *op = value.getDefiningOp();
        return op && op->getResult(0) == value ? compute(op, analyses)
                                               : FloatFact();
      });
}

bool FloatFacts::hidesSignOfZero(Value value) const {
  return llvm::all_of(value.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (!isa<arith::AddFOp, arith::MulFOp>(user))
      return isa<arith::CmpFOp, arith::FPToSIOp, math::AbsFOp, math::ExpOp>(
          user);
    Value other = user->getOperand(1 - use.getOperandNumber());
    return isa<arith::MulFOp>(user) ? other == value
                                    : other != value && !of(other).negativeZero;
  });
}
