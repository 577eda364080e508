// One linalg, vector, tosa or torch op in the place of another.

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mutation/Operator.h"
#include "passes/analysis/FloatFacts.h"
#include "passes/analysis/IntegerFacts.h"
#include "passes/analysis/Torch.h"

using namespace mlir;
using namespace mascod;

namespace {

/// Two names, each of which may replace the other.
struct Swap {
  StringRef one, other;
  /// Whether both are defined only for floats, or only for integers.
  enum : uint8_t { Numbers, Floats, Integers } on = Numbers;
  /// Whether both are the same on operands that are never negative.
  bool differsInSignOnly = false;
};

bool isNonNegative(Value value, Analyses &analyses) {
  return integerWidth(value.getType())
             ? analyses.get<IntegerFacts>().of(value).isNonNegative()
             : analyses.get<FloatFacts>().of(value).isAtLeast(0);
}

/// A table of swaps. A site holds the row, and which of its names is the new
/// one.
class SwapTable : public OperatorOn<Operation *> {
public:
  SwapTable(const OperatorInfo &info, std::initializer_list<Swap> swaps)
      : OperatorOn(info), swaps(swaps) {}

  void find(Operation *op, Analyses &analyses, Sites &sites) const final {
    StringRef name = op->getNumOperands() > 0 ? nameOf(op) : "";
    if (name.empty())
      return;
    bool isFloat = holdsFloats(elementType(op->getOperand(0)));
    for (auto [row, swap] : llvm::enumerate(swaps)) {
      if ((name != swap.one && name != swap.other) ||
          swap.on == (isFloat ? Swap::Integers : Swap::Floats))
        continue;
      bool isSame = swap.differsInSignOnly &&
                    llvm::all_of(op->getOperands(), [&](Value operand) {
                      return isNonNegative(operand, analyses);
                    });
      sites.add(preservingIf(isSame),
                name + "->" + (name == swap.one ? swap.other : swap.one),
                {static_cast<int64_t>(row), name == swap.one});
    }
  }

  void apply(Operation *op, const Site &site, Editor &editor) const final {
    const Swap &swap = swaps[site.args[0]];
    rename(op, site.args[1] ? swap.other : swap.one, editor);
  }

protected:
  /// The name by which the table knows `op`; empty if it is none of its ops.
  virtual StringRef nameOf(Operation *op) const = 0;
  virtual void rename(Operation *op, StringRef name, Editor &editor) const = 0;

  static Type elementType(Value value) { return getElementTypeOrSelf(value); }

  /// All of `op` but its name and its regions.
  static OperationState renamed(Operation *op, const Twine &name) {
    return {op->getLoc(), name.str(), op->getOperands(), op->getResultTypes(),
            op->getAttrs()};
  }

private:
  std::vector<Swap> swaps;
};

struct SwapLinalgOp : SwapTable {
  SwapLinalgOp()
      : SwapTable({"linalg.swap-named-op", Level::Operator, "linalg",
                   "Replaces a named elementwise or pooling op with another."},
                  {{"add", "sub"},
                   {"add", "mul"},
                   {"mul", "div", Swap::Floats},
                   {"max", "min"},
                   {"abs", "negf", Swap::Floats},
                   {"sqrt", "rsqrt", Swap::Floats},
                   {"pooling_nhwc_max", "pooling_nhwc_min"},
                   {"pooling_nhwc_max", "pooling_nhwc_sum"},
                   {"pooling_nchw_max", "pooling_nchw_sum"}}) {}

  StringRef nameOf(Operation *op) const override {
    bool fits = isa<linalg::LinalgOp>(op) &&
                llvm::all_of(op->getOperands(), [](Value operand) {
                  Type type = elementType(operand);
                  return holdsFloats(type) ||
                         (type.isSignlessInteger() && integerWidth(type) > 1);
                });
    return fits ? op->getName().stripDialect() : "";
  }

  /// The text hides the body, but later edits read it, so it is built anew.
  void rename(Operation *op, StringRef name, Editor &editor) const override {
    OperationState state = renamed(op, "linalg." + name);
    Block &body = state.addRegion()->emplaceBlock();
    for (BlockArgument argument : op->getRegion(0).getArguments())
      body.addArgument(argument.getType(), argument.getLoc());
    ImplicitLocOpBuilder builder(op->getLoc(), op->getContext());
    builder.setInsertionPointToEnd(&body);
    cast<linalg::LinalgDialect>(op->getDialect())
        ->getRegionBuilder(state.name.getStringRef())(builder, body,
                                                      op->getAttrs(), {});
    editor.replaceOp(op, editor.create(state));
  }
};

struct SwapVectorCombiner : SwapTable {
  SwapVectorCombiner()
      : SwapTable({"vector.swap-combiner", Level::Operator, "vector",
                   "Reduces or scans with another combiner; preserves between "
                   "signed and unsigned ones where no lane is negative."},
                  {{"add", "xor", Swap::Integers},
                   {"or", "xor"},
                   {"and", "or"},
                   {"minsi", "maxsi"},
                   {"minui", "maxui"},
                   {"minsi", "minui", Swap::Integers, true},
                   {"maxsi", "maxui", Swap::Integers, true},
                   {"add", "maximumf", Swap::Floats},
                   {"minimumf", "maximumf"}}) {}

  StringRef nameOf(Operation *op) const override {
    if (!isa<vector::ReductionOp, vector::MultiDimReductionOp, vector::ScanOp>(
            op))
      return "";
    Type type = elementType(op->getOperand(0));
    if (!holdsFloats(type) && integerWidth(type) == 0)
      return "";
    return vector::stringifyCombiningKind(
        op->getAttrOfType<vector::CombiningKindAttr>("kind").getValue());
  }

  void rename(Operation *op, StringRef name, Editor &editor) const override {
    if (auto kind = vector::symbolizeCombiningKind(name))
      op->setAttr("kind",
                  vector::CombiningKindAttr::get(editor.getContext(), *kind));
  }
};

struct SwapTosaOp : SwapTable {
  SwapTosaOp()
      : SwapTable({"tosa.swap-op", Level::Operator, "tosa",
                   "Replaces a tosa op with another of the same form."},
                  {{"add", "sub"},
                   {"maximum", "minimum"},
                   {"reduce_max", "reduce_min"},
                   {"greater", "greater_equal"},
                   {"bitwise_and", "bitwise_or"},
                   {"bitwise_or", "bitwise_xor"},
                   {"logical_left_shift", "logical_right_shift"},
                   {"sigmoid", "tanh", Swap::Floats},
                   {"rsqrt", "reciprocal", Swap::Floats},
                   {"floor", "ceil", Swap::Floats}}) {}

  StringRef nameOf(Operation *op) const override {
    return op->getName().getDialectNamespace() == "tosa"
               ? op->getName().stripDialect()
               : "";
  }

  void rename(Operation *op, StringRef name, Editor &editor) const override {
    editor.replaceOp(op, editor.create(renamed(op, "tosa." + name)));
  }
};

struct SwapTorchOp : SwapTable {
  SwapTorchOp()
      : SwapTable({"torch.swap-op", Level::Operator, "torch",
                   "Replaces an aten op with another of the same form; "
                   "preserves between `relu` and `abs` where the operand is "
                   "never negative."},
                  {{"add.Tensor", "sub.Tensor"},
                   {"add.Scalar", "sub.Scalar"},
                   {"mul.Tensor", "div.Tensor", Swap::Floats},
                   {"mul.Scalar", "div.Scalar", Swap::Floats},
                   {"maximum", "minimum"},
                   {"max.dim", "min.dim"},
                   {"gt.Scalar", "ge.Scalar"},
                   {"lt.Scalar", "le.Scalar"},
                   {"gt.Tensor", "ge.Tensor"},
                   {"lt.Tensor", "le.Tensor"},
                   {"bitwise_and.Tensor", "bitwise_xor.Tensor"},
                   {"relu", "abs", Swap::Floats, true},
                   {"sigmoid", "tanh", Swap::Floats},
                   {"sqrt", "rsqrt", Swap::Floats},
                   {"sin", "cos", Swap::Floats},
                   {"round", "floor", Swap::Floats}}) {}

  StringRef nameOf(Operation *op) const override { return atenName(op); }

  void rename(Operation *op, StringRef name, Editor &editor) const override {
    editor.replaceOp(op, editor.create(renamed(op, "torch.aten." + name)));
  }
};

const Register<SwapLinalgOp, SwapVectorCombiner, SwapTosaOp, SwapTorchOp>
    registered;

} // namespace
