#include "passes/analysis/Kernels.h"

#include "passes/analysis/Accumulation.h"

using namespace mlir;
using namespace mascod;

bool mascod::isPureKernel(linalg::LinalgOp op) {
  constexpr unsigned maxOperands = 16;
  return op.hasPureTensorSemantics() && op->getNumRegions() == 1 &&
         op->getNumOperands() <= maxOperands && op.getNumLoops() <= maxRank &&
         llvm::all_of(op->getOperandTypes(),
                      [](Type type) {
                        auto tensor = dyn_cast<RankedTensorType>(type);
                        return tensor ? !tensor.getEncoding()
                                      : !isa<ShapedType>(type);
                      }) &&
         llvm::all_of(
             *op.getBlock(),
             [](Operation &inner) { return isMemoryEffectFree(&inner); }) &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           return op.getMatchingIndexingMap(&init).isProjectedPermutation();
         });
}

SmallVector<int64_t> mascod::reducedLoops(linalg::LinalgOp op) {
  SmallVector<int64_t> loops;
  for (auto [loop, trips] : llvm::enumerate(op.getStaticLoopRanges()))
    for (OpOperand &init : op.getDpsInitsMutable())
      if (trips != 1 &&
          !op.getMatchingIndexingMap(&init).isFunctionOfDim(loop)) {
        loops.push_back(static_cast<int64_t>(loop));
        break;
      }
  return loops;
}

bool mascod::reducesInAnyOrder(linalg::LinalgOp op) {
  return onlyAccumulates(*op.getBlock(), op.getRegionOutputArgs());
}

std::optional<DimPair> mascod::confusableDims(linalg::LinalgOp op,
                                              OpOperand &input) {
  if (!plainTensorType(input.get()) || !op.payloadUsesValueFromOperand(&input))
    return std::nullopt;
  std::optional<DimPair> dims = squareDims(op.getShape(&input));
  AffineMap map = op.getMatchingIndexingMap(&input);
  if (!dims || swapResults(map, *dims) == map ||
      isSymmetric(input.get(), *dims))
    return std::nullopt;
  return dims;
}

bool mascod::definesAllLoops(ArrayRef<AffineMap> maps) {
  return static_cast<bool>(
      inversePermutation(concatAffineMaps(maps, maps[0].getContext())));
}

void mascod::setIndexingMap(linalg::GenericOp op, unsigned operand,
                            AffineMap map) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps[operand] = map;
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
}

void mascod::transposeIndexingMap(linalg::GenericOp op, unsigned operand,
                                  DimPair dims) {
  setIndexingMap(op, operand,
                 swapResults(op.getIndexingMapsArray()[operand], dims));
}
