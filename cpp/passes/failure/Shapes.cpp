// Near-valid edits of one op's operands or attributes. The edit is tried on a
// copy of the op, and MLIR's own verifier says whether it is invalid.

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mutation/Operator.h"
#include "passes/syntactic/Purity.h"
#include "passes/syntactic/Swap.h"

using namespace mlir;
using namespace mascod;

namespace {

/// Bounds the sites, and so the copies, of an op with long lists.
constexpr int64_t maxEntries = 8;

/// Whether the verifier of `op` needs no op around it.
bool verifiesAlone(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  if (!op->isRegistered() || op->hasTrait<OpTrait::IsTerminator>() ||
      isa<SymbolUserOpInterface, linalg::IndexOp>(op))
    return false;
  if (dialect == "tosa")
    return op->getNumRegions() == 0 && isMemoryEffectFree(op);
  if (op->getNumRegions() > 0)
    return isa<linalg::LinalgOp, tensor::PadOp>(op);
  return !isa<tensor::ParallelInsertSliceOp>(op) &&
         llvm::is_contained(
             {"arith", "math", "linalg", "tensor", "memref", "vector"},
             dialect);
}

struct TrialOperator : OperatorOn<Operation *> {
  using Offer = function_ref<void(const Twine &change, ArrayRef<int64_t> args)>;

  /// With `keepsValid`, an edit that verifies is a `changing` site: it looks
  /// like the invalid ones, so that the look gives nothing away.
  TrialOperator(const OperatorInfo &info, bool keepsValid)
      : OperatorOn(info), keepsValid(keepsValid) {}

  virtual void propose(Operation *op, Offer offer) const = 0;
  /// Changes nothing but `op`, and not the types of its results.
  virtual void edit(Operation *op, ArrayRef<int64_t> args) const = 0;

  void find(Operation *op, Analyses &analyses, Sites &sites) const final {
    if (!verifiesAlone(op) || analyses.get<ForeignFunctions>().hold(op))
      return;
    propose(op, [&](const Twine &change, ArrayRef<int64_t> args) {
      ScopedDiagnosticHandler quiet(op->getContext(), [](Diagnostic &) {});
      OwningOpRef<Operation *> copy = op->clone();
      auto verifies = [&] {
        return succeeded(op->getName().verifyInvariants(*copy)) &&
               succeeded(op->getName().verifyRegionInvariants(*copy));
      };
      if (!verifies())
        return;
      editAfresh(*copy, args);
      if (!verifies())
        sites.add(Effect::Invalid, change, args);
      else if (keepsValid)
        sites.add(Effect::Changing, change, args);
    });
  }

  void apply(Operation *op, const Site &site, Editor &) const override {
    editAfresh(op, site.args);
  }

private:
  /// Named linalg ops cache the maps that follow from their attributes.
  void editAfresh(Operation *op, ArrayRef<int64_t> args) const {
    edit(op, args);
    op->removeDiscardableAttr(
        linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  }

  bool keepsValid;
};

/// The numbers in an attribute, in any of the four forms that dialects use.
SmallVector<int64_t> numbersIn(Attribute attribute) {
  if (auto one = dyn_cast_if_present<IntegerAttr>(attribute))
    return {one.getValue().getSExtValue()};
  if (auto array = dyn_cast_if_present<DenseI64ArrayAttr>(attribute))
    return to_vector(array.asArrayRef());
  if (auto dense = dyn_cast_if_present<DenseIntElementsAttr>(attribute);
      dense && dense.getElementType().isSignlessInteger(64))
    return to_vector(dense.getValues<int64_t>());
  SmallVector<int64_t> numbers;
  if (auto list = dyn_cast_if_present<ArrayAttr>(attribute))
    for (Attribute entry : list)
      llvm::append_range(numbers, numbersIn(entry));
  return numbers;
}

Attribute withNumbers(Attribute like, ArrayRef<int64_t> numbers) {
  Builder builder(like.getContext());
  if (auto one = dyn_cast<IntegerAttr>(like))
    return builder.getIntegerAttr(one.getType(), numbers[0]);
  if (auto dense = dyn_cast<DenseIntElementsAttr>(like))
    return DenseIntElementsAttr::get(dense.getType(), numbers);
  if (isa<ArrayAttr>(like))
    return builder.getI64ArrayAttr(numbers);
  return builder.getDenseI64ArrayAttr(numbers);
}

/// Moves one number of an attribute by one.
struct StepAttribute : TrialOperator {
  struct Row {
    StringRef dialect, attribute;
    bool alsoDown = false;
  };

  StepAttribute(const OperatorInfo &info, SmallVector<Row> rows)
      : TrialOperator(info, /*keepsValid=*/true), rows(std::move(rows)) {}

  void propose(Operation *op, Offer offer) const override {
    for (auto [r, row] : llvm::enumerate(rows)) {
      if (op->getName().getDialectNamespace() != row.dialect)
        continue;
      SmallVector<int64_t> numbers =
          numbersIn(op->getInherentAttr(row.attribute).value_or(nullptr));
      numbers.truncate(std::min<size_t>(numbers.size(), maxEntries));
      for (auto [i, number] : llvm::enumerate(numbers))
        for (int64_t step : {1, -1})
          // A negative number stands for a dynamic one, or for poison.
          if (number >= 0 && number < INT32_MAX && number + step >= 0 &&
              (step > 0 || row.alsoDown) && fits(op, numbers, number + step))
            offer(row.attribute + (step > 0 ? "+1" : "-1"),
                  {static_cast<int64_t>(r), static_cast<int64_t>(i), step});
    }
  }

  /// Whether the new number is worth trying.
  virtual bool fits(Operation *, ArrayRef<int64_t>, int64_t) const {
    return true;
  }

  void edit(Operation *op, ArrayRef<int64_t> args) const override {
    StringRef name = rows[args[0]].attribute;
    Attribute old = op->getAttr(name);
    SmallVector<int64_t> numbers = numbersIn(old);
    numbers[args[1]] += args[2];
    op->setAttr(name, withNumbers(old, numbers));
  }

  SmallVector<Row> rows;
};

struct MoveAxis : StepAttribute {
  MoveAxis()
      : StepAttribute({"shape.move-axis", Level::Failure,
                       "linalg tensor vector tosa",
                       "Moves the axis of a reduction, broadcast or "
                       "concatenation and keeps the types; invalid where they "
                       "no longer fit."},
                      {{"linalg", "dimensions", true},
                       {"tensor", "dim", true},
                       {"vector", "reduction_dims", true},
                       {"tosa", "axis", true}}) {}

  /// An axis that is repeated or does not exist takes no thought to reject, and
  /// linalg builds its maps from the axes before it checks them.
  bool fits(Operation *op, ArrayRef<int64_t> axes,
            int64_t axis) const override {
    return !llvm::is_contained(axes, axis) &&
           llvm::any_of(op->getOperandTypes(), [&](Type type) {
             auto shaped = dyn_cast<ShapedType>(type);
             return shaped && shaped.hasRank() && axis < shaped.getRank();
           });
  }
};

struct GrowWindow : StepAttribute {
  GrowWindow()
      : StepAttribute({"shape.grow-window", Level::Failure,
                       "linalg tensor tosa",
                       "Raises a stride, dilation, kernel size or padding and "
                       "keeps the types; invalid where they no longer fit."},
                      {{"linalg", "strides"},
                       {"linalg", "dilations"},
                       {"tensor", "static_low"},
                       {"tensor", "static_high"},
                       {"tosa", "stride"},
                       {"tosa", "dilation"},
                       {"tosa", "kernel"},
                       {"tosa", "pad"}}) {}
};

struct OverrunSlice : StepAttribute {
  OverrunSlice()
      : StepAttribute({"slice.overrun", Level::Failure, "tensor memref vector",
                       "Raises a static offset or stride of a slice; invalid "
                       "where the slice then leaves its source or its type."},
                      {{"tensor", "static_offsets"},
                       {"tensor", "static_strides"},
                       {"memref", "static_offsets"},
                       {"vector", "offsets"}}) {}
};

struct OverrunLane : StepAttribute {
  OverrunLane()
      : StepAttribute({"vector.overrun-lane", Level::Failure, "vector",
                       "Raises a lane number of an extract, insert or shuffle; "
                       "invalid where there is no such lane."},
                      {{"vector", "static_position"}, {"vector", "mask"}}) {}
};

struct TransposeMap : TrialOperator {
  TransposeMap()
      : TrialOperator({"linalg.mismatch-map", Level::Failure, "linalg",
                       "Reads an input along another loop of a generic op; "
                       "invalid where the sizes then disagree."},
                      /*keepsValid=*/true) {}

  void propose(Operation *op, Offer offer) const override {
    auto generic = dyn_cast<linalg::GenericOp>(op);
    if (!generic || generic.hasDynamicShape())
      return;
    int64_t loops = std::min<int64_t>(generic.getNumLoops(), maxEntries);
    for (int64_t i = 0; i < std::min(generic.getNumDpsInputs(), maxEntries);
         ++i) {
      AffineMap map = generic.getMatchingIndexingMap(&op->getOpOperand(i));
      for (int64_t loop = 0; loop + 1 < loops; ++loop)
        if (map.isProjectedPermutation() &&
            (map.isFunctionOfDim(loop) || map.isFunctionOfDim(loop + 1)))
          offer("swap loops", {i, loop});
    }
  }

  void edit(Operation *op, ArrayRef<int64_t> args) const override {
    auto generic = cast<linalg::GenericOp>(op);
    auto order = to_vector(llvm::seq<unsigned>(generic.getNumLoops()));
    std::swap(order[args[1]], order[args[1] + 1]);
    SmallVector<AffineMap> maps = generic.getIndexingMapsArray();
    maps[args[0]] = maps[args[0]].compose(
        AffineMap::getPermutationMap(order, op->getContext()));
    generic.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  }
};

/// Whether printers and verifiers, which cast types unchecked, take either.
bool areAlike(Type lhs, Type rhs) {
  if (lhs.isIntOrIndexOrFloat())
    return rhs.isIntOrIndexOrFloat();
  return isa<RankedTensorType, MemRefType, VectorType>(lhs) &&
         lhs.getTypeID() == rhs.getTypeID();
}

struct SwapInputs : TrialOperator {
  SwapInputs()
      : TrialOperator({"shape.swap-inputs", Level::Failure,
                       "linalg tensor vector tosa",
                       "Swaps the first two inputs of an op whose shapes then "
                       "do not fit."},
                      /*keepsValid=*/false) {}

  void propose(Operation *op, Offer offer) const override {
    auto destination = dyn_cast<linalg::LinalgOp>(op);
    if ((destination ? destination.getNumDpsInputs() : op->getNumOperands()) <
        2)
      return;
    auto lhs = dyn_cast<ShapedType>(op->getOperand(0).getType());
    auto rhs = dyn_cast<ShapedType>(op->getOperand(1).getType());
    if (lhs && rhs && lhs != rhs && areAlike(lhs, rhs) &&
        lhs.getElementType() == rhs.getElementType())
      offer("", {});
  }

  void edit(Operation *op, ArrayRef<int64_t>) const override {
    swapWithNext(op->getOpOperands(), 0);
  }
};

struct SkipConversion : TrialOperator {
  SkipConversion()
      : TrialOperator({"type.skip-conversion", Level::Failure,
                       "arith math linalg tensor memref vector tosa",
                       "Uses the input of a cast, reshape or other op in place "
                       "of its result, whose type differs."},
                      /*keepsValid=*/false) {}

  void propose(Operation *op, Offer offer) const override {
    // Text gives a result its type again only where the result is used.
    if (op->getNumResults() > 0 && op->use_empty())
      return;
    auto destination = dyn_cast<DestinationStyleOpInterface>(op);
    for (OpOperand &use : op->getOpOperands().take_front(maxEntries)) {
      Operation *producer = use.get().getDefiningOp();
      if (!producer || producer->getNumOperands() == 0 ||
          (destination && destination.isDpsInit(&use)) ||
          isa<RegionBranchOpInterface, CallOpInterface>(producer))
        continue;
      Type from = use.get().getType(), to = producer->getOperand(0).getType();
      // The parser gives a named linalg op the casts that its types need.
      bool converts = isa<linalg::LinalgOp>(op) &&
                      !isa<linalg::GenericOp>(op) &&
                      getElementTypeOrSelf(from) != getElementTypeOrSelf(to);
      if (from != to && !converts && areAlike(from, to) && !from.isInteger(1) &&
          !to.isInteger(1))
        offer(isa<ShapedType>(from) ? "shaped" : "scalar",
              {use.getOperandNumber()});
    }
  }

  void edit(Operation *op, ArrayRef<int64_t> args) const override {
    OpOperand &use = op->getOpOperand(args[0]);
    use.set(use.get().getDefiningOp()->getOperand(0));
  }

  void apply(Operation *op, const Site &site, Editor &editor) const override {
    Operation *skipped = op->getOperand(site.args[0]).getDefiningOp();
    edit(op, site.args);
    if (isOpTriviallyDead(skipped))
      editor.eraseOp(skipped);
  }
};

struct SwapClampBounds : TrialOperator {
  SwapClampBounds()
      : TrialOperator({"tosa.swap-clamp-bounds", Level::Failure, "tosa",
                       "Swaps the bounds of a clamp, which must be in order."},
                      /*keepsValid=*/false) {}

  void propose(Operation *op, Offer offer) const override {
    if (isa<tosa::ClampOp>(op))
      offer("", {});
  }

  void edit(Operation *op, ArrayRef<int64_t>) const override {
    auto clamp = cast<tosa::ClampOp>(op);
    Attribute least = clamp.getMinVal();
    clamp.setMinValAttr(clamp.getMaxVal());
    clamp.setMaxValAttr(least);
  }
};

const Register<MoveAxis, GrowWindow, OverrunSlice, OverrunLane, TransposeMap,
               SwapInputs, SkipConversion, SwapClampBounds>
    registered;

} // namespace
