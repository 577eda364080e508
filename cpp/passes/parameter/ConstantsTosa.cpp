// The scalars and axes of tosa ops.

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mutation/Operator.h"
#include "passes/analysis/FloatFacts.h"

using namespace mlir;
using namespace mascod;

namespace {

struct MoveTosaClampBound : OperatorOn<tosa::ClampOp> {
  MoveTosaClampBound()
      : OperatorOn(
            {"tosa.move-clamp-bound", Level::Parameter, "tosa",
             "Moves a bound of a float clamp; preserves where no element "
             "passes the old bound or the new."}) {}

  void find(tosa::ClampOp op, Analyses &analyses, Sites &sites) const override {
    auto lower = dyn_cast<FloatAttr>(op.getMinVal());
    auto upper = dyn_cast<FloatAttr>(op.getMaxVal());
    if (!lower || !upper || !holdsFloats(op.getType()))
      return;
    double low = lower.getValueAsDouble(), high = upper.getValueAsDouble();
    FloatFact x = analyses.get<FloatFacts>().of(op.getInput());
    // In this mode a NaN turns into a bound.
    bool keepsNan =
        !x.nan || op.getNanMode() != tosa::NanPropagationMode::IGNORE;
    for (double next : neighboursOf(low))
      if (next < high)
        sites.add(preservingIf(keepsNan && x.isAtLeast(std::max(low, next))),
                  next < low ? "min_val down" : "min_val up",
                  {0, llvm::bit_cast<int64_t>(next)});
    for (double next : neighboursOf(high))
      if (next > low)
        sites.add(preservingIf(keepsNan && x.isAtMost(std::min(high, next))),
                  next < high ? "max_val down" : "max_val up",
                  {1, llvm::bit_cast<int64_t>(next)});
  }

  void apply(tosa::ClampOp op, const Site &site,
             Editor &editor) const override {
    op->setAttr(site.args[0] ? op.getMaxValAttrName() : op.getMinValAttrName(),
                editor.getFloatAttr(getElementTypeOrSelf(op.getType()),
                                    llvm::bit_cast<double>(site.args[1])));
  }
};

struct ChangeTosaAxis : OperatorOn<Operation *> {
  ChangeTosaAxis()
      : OperatorOn({"tosa.change-axis", Level::Parameter, "tosa",
                    "Reverses along another axis, or reduces along another "
                    "where the result is broadcast back."}) {}

  /// Whether each user broadcasts the result against a tensor of `full` shape.
  static bool isBroadcastBack(Operation *op, ArrayRef<int64_t> full) {
    return llvm::all_of(op->getUses(), [&](OpOperand &use) {
      Operation *user = use.getOwner();
      if (!isa<tosa::AddOp, tosa::SubOp, tosa::MulOp, tosa::MaximumOp,
               tosa::MinimumOp>(user) ||
          use.getOperandNumber() > 1)
        return false;
      auto other = dyn_cast<RankedTensorType>(
          user->getOperand(1 - use.getOperandNumber()).getType());
      return other && other.getShape() == full;
    });
  }

  void find(Operation *op, Analyses &, Sites &sites) const override {
    bool reduces = isa<tosa::ReduceSumOp, tosa::ReduceMaxOp, tosa::ReduceMinOp,
                       tosa::ReduceProductOp>(op);
    if (!reduces && !isa<tosa::ReverseOp>(op))
      return;
    auto type = cast<ShapedType>(op->getOperand(0).getType());
    if (!type.hasStaticShape() ||
        (reduces && !isBroadcastBack(op, type.getShape())))
      return;
    int64_t old = op->getAttrOfType<IntegerAttr>("axis").getInt();
    for (int64_t axis = 0; axis < type.getRank(); ++axis)
      if (axis != old && type.getDimSize(axis) > 1)
        sites.add(Effect::Changing, op->getName().stripDialect(), {axis});
  }

  void apply(Operation *op, const Site &site, Editor &editor) const override {
    op->setAttr("axis",
                editor.getI32IntegerAttr(static_cast<int32_t>(site.args[0])));
    if (isa<tosa::ReverseOp>(op))
      return;
    auto shape = llvm::to_vector(
        cast<ShapedType>(op->getOperand(0).getType()).getShape());
    shape[site.args[0]] = 1;
    Value result = op->getResult(0);
    result.setType(cast<ShapedType>(result.getType()).clone(shape));
  }
};

const Register<MoveTosaClampBound, ChangeTosaAxis> registered;

} // namespace
