// Ops that read or write one element of a memref or tensor.

#ifndef MASCOD_PASSES_ANALYSIS_ELEMENTS_H
#define MASCOD_PASSES_ANALYSIS_ELEMENTS_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

#include <optional>

namespace mascod {

/// A load or store of affine or memref, `tensor.extract` or `tensor.insert`.
struct ElementAccess {
  static std::optional<ElementAccess> of(mlir::Operation *op);

  mlir::ShapedType type() const {
    return llvm::cast<mlir::ShapedType>(container.getType());
  }
  bool isOnMemory() const { return llvm::isa<mlir::MemRefType>(type()); }
  bool isAffine() const;
  /// Whether both spell the same element in the same way.
  bool matches(const ElementAccess &other) const;
  /// Only for an affine access.
  void setMap(mlir::AffineMap newMap) const;

  mlir::Operation *op;
  mlir::Value container;
  /// Null for a read.
  mlir::Value stored;
  /// From `operands` to indices: the identity, unless the op is affine.
  mlir::AffineMap map;
  mlir::OperandRange operands;
};

/// The accesses to an `alloc` or `alloca` of static shape and plain layout, in
/// the order of the text. Empty if anything else but a `dealloc` uses it.
llvm::SmallVector<ElementAccess> accessesOfScratch(mlir::Operation *allocation);

} // namespace mascod

#endif // MASCOD_PASSES_ANALYSIS_ELEMENTS_H
