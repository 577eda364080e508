#include "passes/analysis/Elements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mascod;

std::optional<ElementAccess> ElementAccess::of(Operation *op) {
  auto direct = [&](Value container, Value stored, OperandRange indices) {
    return ElementAccess{
        op, container, stored,
        AffineMap::getMultiDimIdentityMap(indices.size(), op->getContext()),
        indices};
  };
  if (auto load = dyn_cast<affine::AffineLoadOp>(op))
    return {{op, load.getMemRef(), {}, load.getMap(), load.getIndices()}};
  if (auto store = dyn_cast<affine::AffineStoreOp>(op))
    return {{op, store.getMemRef(), store.getValue(), store.getMap(),
             store.getIndices()}};
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return direct(load.getMemRef(), {}, load.getIndices());
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return direct(store.getMemRef(), store.getValue(), store.getIndices());
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return direct(extract.getTensor(), {}, extract.getIndices());
  if (auto insert = dyn_cast<tensor::InsertOp>(op))
    return direct(insert.getDest(), insert.getScalar(), insert.getIndices());
  return std::nullopt;
}

bool ElementAccess::isAffine() const {
  return isa<affine::AffineLoadOp, affine::AffineStoreOp>(op);
}

bool ElementAccess::matches(const ElementAccess &other) const {
  return container == other.container && map == other.map &&
         llvm::equal(operands, other.operands);
}

void ElementAccess::setMap(AffineMap newMap) const {
  if (auto load = dyn_cast<affine::AffineLoadOp>(op))
    load.setMap(newMap);
  else
    cast<affine::AffineStoreOp>(op).setMap(newMap);
}

/// Compares two ops below `block` by their place in the text.
static bool comesFirst(Operation *a, Operation *b, Block *block) {
  Operation *aboveA = block->findAncestorOpInBlock(*a);
  Operation *aboveB = block->findAncestorOpInBlock(*b);
  if (aboveA != aboveB || a == b)
    return aboveA->isBeforeInBlock(aboveB);
  for (Region &region : aboveA->getRegions())
    for (Block &inner : region) {
      bool holdsA = inner.findAncestorOpInBlock(*a);
      bool holdsB = inner.findAncestorOpInBlock(*b);
      if (holdsA || holdsB)
        return holdsA && holdsB ? comesFirst(a, b, &inner) : holdsA;
    }
  return false;
}

SmallVector<ElementAccess> mascod::accessesOfScratch(Operation *allocation) {
  if (!isa<memref::AllocOp, memref::AllocaOp>(allocation))
    return {};
  auto type = cast<MemRefType>(allocation->getResult(0).getType());
  if (!type.hasStaticShape() || !type.getLayout().isIdentity())
    return {};
  Block *block = allocation->getBlock();
  SmallVector<ElementAccess> accesses;
  for (Operation *user : allocation->getUsers()) {
    if (isa<memref::DeallocOp>(user))
      continue;
    std::optional<ElementAccess> access = ElementAccess::of(user);
    if (!access || access->container != allocation->getResult(0) ||
        !block->findAncestorOpInBlock(*user))
      return {};
    accesses.push_back(*access);
  }
  llvm::sort(accesses, [&](const ElementAccess &a, const ElementAccess &b) {
    return comesFirst(a.op, b.op, block);
  });
  return accesses;
}
