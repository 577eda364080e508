// Which ops may be moved or copied, and where. Torch ops are unregistered here,
// so MLIR's interfaces know nothing of them and their names must tell.

#ifndef MASCOD_PASSES_SYNTACTIC_PURITY_H
#define MASCOD_PASSES_SYNTACTIC_PURITY_H

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mascod {

/// Whether the text shows the ops of `block`, they run in order, and the parent
/// op takes any op among them.
inline bool isOrdinary(mlir::Block *block) {
  using namespace mlir;
  Operation *parent = block ? block->getParentOp() : nullptr;
  if (!parent)
    return false;
  // A body of one op is printed in a short form, without its values.
  if (isa<linalg::MapOp, linalg::ReduceOp>(parent))
    return llvm::hasNItemsOrMore(*block, 3);
  return isa<func::FuncOp, scf::ForOp, scf::IfOp, scf::WhileOp, scf::ParallelOp,
             scf::IndexSwitchOp, scf::ExecuteRegionOp, affine::AffineForOp,
             affine::AffineIfOp, affine::AffineParallelOp, linalg::GenericOp,
             tensor::GenerateOp>(parent) ||
         parent->getName().getStringRef() == "util.func";
}

/// Whether an ordinary block sees the values of the ordinary block around it.
inline bool isOpenToParent(mlir::Block *block) {
  if (!isOrdinary(block))
    return false;
  mlir::Operation *parent = block->getParentOp();
  return !parent->mightHaveTrait<mlir::OpTrait::IsIsolatedFromAbove>() &&
         isOrdinary(parent->getBlock());
}

/// What follows `!torch.` in a type, or "".
inline llvm::StringRef torchType(mlir::Type type) {
  auto opaque = llvm::dyn_cast<mlir::OpaqueType>(type);
  return opaque && opaque.getDialectNamespace() == "torch"
             ? opaque.getTypeData()
             : "";
}

inline bool isConstant(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  return op->getNumResults() == 1 && op->getNumOperands() == 0 &&
         (op->hasTrait<mlir::OpTrait::ConstantLike>() ||
          name.starts_with("torch.constant.") ||
          name == "torch.vtensor.literal");
}

/// A torch op that draws no random number, and computes immutable tensors from
/// values or builds a list of them. It may read a list that another op changes.
inline bool isTorchValueOp(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  auto isMutable = [](mlir::Type type) {
    return torchType(type).starts_with("tensor") ||
           torchType(type).contains("<tensor");
  };
  if (op->getNumResults() == 0 || op->getNumRegions() > 0 ||
      llvm::any_of(op->getOperandTypes(), isMutable))
    return false;
  if (name == "torch.prim.ListConstruct")
    return true;
  static constexpr llvm::StringLiteral impure[] = {
      "rand",    "dropout", "bernoulli", "normal",      "uniform",    "empty",
      "poisson", "rrelu",   "pop",       "multinomial", "exponential"};
  return name.consume_front("torch.aten.") &&
         llvm::none_of(
             impure,
             [&](llvm::StringRef word) { return name.contains(word); }) &&
         llvm::all_of(op->getResultTypes(), [](mlir::Type type) {
           return torchType(type).starts_with("vtensor");
         });
}

/// The functions that hold ops or types of a dialect that MLIR 22 lacks.
/// Another printer shows them, which keeps no names and prints no invalid IR.
class ForeignFunctions {
public:
  explicit ForeignFunctions(mlir::Operation *root) {
    using namespace mlir;
    root->walk([&](Operation *op) {
      if (!op->isRegistered() ||
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<OpaqueType>))
        foreign.insert(op->getParentOfType<func::FuncOp>());
    });
  }

  /// An op outside any function counts as foreign.
  bool hold(mlir::Operation *op) const {
    auto function = op->getParentOfType<mlir::func::FuncOp>();
    return !function || foreign.contains(function);
  }

private:
  llvm::DenseSet<mlir::Operation *> foreign;
};

} // namespace mascod

#endif // MASCOD_PASSES_SYNTACTIC_PURITY_H
