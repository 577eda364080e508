// Axes, permutations and shuffle masks.

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mutation/Operator.h"
#include "passes/analysis/Shapes.h"
#include "passes/parameter/Trial.h"

using namespace mlir;
using namespace mascod;

namespace {

/// The entries of an attribute that holds one dimension or a list of them.
SmallVector<int64_t> dimsIn(Attribute attribute) {
  if (auto wide = dyn_cast<DenseI64ArrayAttr>(attribute))
    return llvm::to_vector(wide.asArrayRef());
  if (auto narrow = dyn_cast<DenseI32ArrayAttr>(attribute))
    return llvm::to_vector_of<int64_t>(narrow.asArrayRef());
  return {cast<IntegerAttr>(attribute).getInt()};
}

void setDims(Operation *op, StringRef name, ArrayRef<int64_t> dims) {
  Builder builder(op);
  Attribute old = op->getAttr(name);
  if (auto single = dyn_cast<IntegerAttr>(old))
    op->setAttr(name, builder.getIntegerAttr(single.getType(), dims[0]));
  else if (isa<DenseI64ArrayAttr>(old))
    op->setAttr(name, builder.getDenseI64ArrayAttr(dims));
  else
    op->setAttr(
        name, builder.getDenseI32ArrayAttr(llvm::to_vector_of<int32_t>(dims)));
}

/// The shape of an operand, or nothing unless it is static and of modest rank.
ArrayRef<int64_t> staticShape(Value value) {
  auto type = cast<ShapedType>(value.getType());
  auto lanes = dyn_cast<VectorType>(type);
  return type.hasStaticShape() && type.getRank() <= maxRank &&
                 !(lanes && lanes.isScalable())
             ? type.getShape()
             : ArrayRef<int64_t>();
}

struct ChangePermutation : OperatorOn<Operation *> {
  ChangePermutation()
      : OperatorOn({"layout.change-permutation", Level::Parameter,
                    "linalg tosa vector",
                    "Exchanges two entries of a transpose's permutation that "
                    "name dimensions of one size; preserves where that size is "
                    "1 or the input is symmetric."}) {}

  static StringRef attributeOf(Operation *op) {
    if (isa<linalg::TransposeOp, vector::TransposeOp>(op))
      return "permutation";
    return isa<tosa::TransposeOp>(op) ? "perms" : "";
  }

  void find(Operation *op, Analyses &, Sites &sites) const override {
    if (attributeOf(op).empty())
      return;
    ArrayRef<int64_t> shape = staticShape(op->getOperand(0));
    SmallVector<int64_t> from = dimsIn(op->getAttr(attributeOf(op)));
    for (auto [a, b] : dimPairs(shape.size()))
      if (shape[from[a]] == shape[from[b]])
        sites.add(
            preservingIf(isSymmetric(op->getOperand(0), {from[a], from[b]})),
            op->getName().getStringRef(), {a, b});
  }

  void apply(Operation *op, const Site &site, Editor &) const override {
    StringRef name = attributeOf(op);
    setDims(op, name,
            swapped(dimsIn(op->getAttr(name)), {site.args[0], site.args[1]}));
  }
};

struct ChangeAxis : OperatorOn<Operation *> {
  ChangeAxis()
      : OperatorOn({"layout.change-axis", Level::Parameter,
                    "linalg tosa vector",
                    "Reduces, broadcasts, normalises or reverses along another "
                    "axis; preserves where a reversal or broadcast has nothing "
                    "to move."}) {}

  /// These keep the reduced axis with size 1, so their type follows it.
  static bool keepsAxis(Operation *op) {
    return isa<tosa::ReduceSumOp, tosa::ReduceProductOp, tosa::ReduceMaxOp,
               tosa::ReduceMinOp, tosa::ReduceAllOp, tosa::ReduceAnyOp>(op);
  }

  static StringRef attributeOf(Operation *op) {
    if (keepsAxis(op) || isa<tosa::ReverseOp, tosa::ArgMaxOp>(op))
      return "axis";
    if (isa<linalg::ReduceOp, linalg::BroadcastOp>(op))
      return "dimensions";
    if (isa<vector::MultiDimReductionOp>(op))
      return "reduction_dims";
    return isa<linalg::SoftmaxOp>(op) ? "dimension" : "";
  }

  /// Whether every user broadcasts the result back to the shape of the input.
  static bool isBroadcastBack(Operation *op) {
    return llvm::all_of(op->getUsers(), [&](Operation *user) {
      return user->hasTrait<OpTrait::tosa::TosaElementwiseOperator>() &&
             llvm::is_contained(user->getOperandTypes(),
                                op->getOperand(0).getType());
    });
  }

  static void edit(Operation *op, int64_t from, int64_t to) {
    SmallVector<int64_t> axes = dimsIn(op->getAttr(attributeOf(op)));
    llvm::replace(axes, from, to);
    llvm::sort(axes);
    setDims(op, attributeOf(op), axes);
    if (!keepsAxis(op))
      return;
    SmallVector<int64_t> shape(staticShape(op->getOperand(0)));
    shape[to] = 1;
    Value result = op->getResult(0);
    result.setType(cast<ShapedType>(result.getType()).clone(shape));
  }

  void find(Operation *op, Analyses &, Sites &sites) const override {
    if (attributeOf(op).empty() || (keepsAxis(op) && !isBroadcastBack(op)))
      return;
    bool broadcasts = isa<linalg::BroadcastOp>(op);
    Value widest = op->getOperand(broadcasts ? 1 : 0);
    ArrayRef<int64_t> shape = staticShape(widest);
    SmallVector<int64_t> axes = dimsIn(op->getAttr(attributeOf(op)));
    for (int64_t from : axes)
      for (int64_t to : llvm::seq(static_cast<int64_t>(shape.size()))) {
        if (llvm::is_contained(axes, to) ||
            !tryOnCopy(op, [&](Operation *copy) { edit(copy, from, to); }))
          continue;
        bool unseen = broadcasts
                          ? shape[from] == 1 && shape[to] == 1
                          : isa<tosa::ReverseOp>(op) &&
                                static_cast<size_t>(from) < shape.size() &&
                                isUniformAlong(widest, from) &&
                                isUniformAlong(widest, to);
        sites.add(preservingIf(unseen), op->getName().getStringRef(),
                  {from, to});
      }
  }

  void apply(Operation *op, const Site &site, Editor &) const override {
    edit(op, site.args[0], site.args[1]);
  }
};

struct ChangeLane : OperatorOn<vector::ShuffleOp> {
  ChangeLane()
      : OperatorOn({"vector.change-lane", Level::Parameter, "vector",
                    "Makes one lane of a shuffle take the next lane; preserves "
                    "where both hold one constant, or nothing reads it."}) {}

  static bool isRead(Value vector, int64_t lane) {
    return llvm::any_of(vector.getUses(), [&](OpOperand &use) {
      if (auto shuffle = dyn_cast<vector::ShuffleOp>(use.getOwner())) {
        int64_t skipped = shuffle.getV1VectorType().getDimSize(0);
        return llvm::is_contained(shuffle.getMask(),
                                  lane + use.getOperandNumber() * skipped);
      }
      auto extract = dyn_cast<vector::ExtractOp>(use.getOwner());
      return !extract || extract.hasDynamicPosition() ||
             extract.getStaticPosition().empty() ||
             extract.getStaticPosition()[0] == lane;
    });
  }

  static bool repeats(Value vector, int64_t lane) {
    return isUniformAlong(vector, 0) ||
           isConstantUnder(vector, [&](MutableArrayRef<int64_t> indices) {
             indices[0] += indices[0] == lane ? 1 : 0;
           });
  }

  void find(vector::ShuffleOp op, Analyses &, Sites &sites) const override {
    constexpr size_t maxLanes = 16;
    if (op.getV1VectorType().getRank() == 0)
      return;
    int64_t split = op.getV1VectorType().getDimSize(0);
    for (auto [index, source] :
         llvm::enumerate(op.getMask().take_front(maxLanes))) {
      auto lane = static_cast<int64_t>(index);
      auto vector = source < split ? op.getV1() : op.getV2();
      int64_t within = source < split ? source : source - split;
      if (source >= 0 && within + 1 < vector.getType().getDimSize(0))
        sites.add(preservingIf(repeats(vector, within) || !isRead(op, lane)),
                  "+1", {lane});
    }
  }

  void apply(vector::ShuffleOp op, const Site &site, Editor &) const override {
    SmallVector<int64_t> mask(op.getMask());
    ++mask[site.args[0]];
    op.setMask(mask);
  }
};

const Register<ChangePermutation, ChangeAxis, ChangeLane> registered;

} // namespace
