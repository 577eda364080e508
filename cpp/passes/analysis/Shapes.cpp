#include "passes/analysis/Shapes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mascod;

RankedTensorType mascod::plainTensorType(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (type && type.hasStaticShape() && !type.getEncoding() &&
      !llvm::is_contained(type.getShape(), 0) && type.getRank() <= maxRank &&
      type.getElementType().isSignlessIntOrIndexOrFloat())
    return type;
  return {};
}

SmallVector<DimPair> mascod::dimPairs(size_t rank) {
  SmallVector<DimPair> pairs;
  for (unsigned low = 0; rank <= maxRank && low < rank; ++low)
    for (unsigned high = low + 1; high < rank; ++high)
      pairs.emplace_back(low, high);
  return pairs;
}

std::optional<DimPair> mascod::squareDims(ArrayRef<int64_t> shape) {
  for (DimPair dims : dimPairs(shape.size()))
    if (shape[dims.first] > 1 && shape[dims.first] == shape[dims.second])
      return dims;
  return std::nullopt;
}

SmallVector<int64_t> mascod::swapped(ArrayRef<int64_t> values, DimPair dims) {
  SmallVector<int64_t> result(values);
  std::swap(result[dims.first], result[dims.second]);
  return result;
}

SmallVector<int64_t> mascod::transposition(int64_t rank, DimPair dims) {
  return swapped(llvm::to_vector(llvm::seq(rank)), dims);
}

AffineMap mascod::swapResults(AffineMap map, DimPair dims) {
  SmallVector<AffineExpr> results(map.getResults());
  std::swap(results[dims.first], results[dims.second]);
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                        map.getContext());
}

void mascod::resize(Value value, unsigned dim, int64_t by) {
  auto type = cast<ShapedType>(value.getType());
  SmallVector<int64_t> shape(type.getShape());
  shape[dim] += by;
  value.setType(type.clone(shape));
}

bool mascod::isConstantUnder(Value value, IndexMap move) {
  constexpr int64_t maxElements = 1024;
  DenseElementsAttr constant;
  if (!matchPattern(value, m_Constant(&constant)))
    return false;
  if (constant.isSplat())
    return true;
  if (constant.empty() || constant.size() > maxElements)
    return false;
  SmallVector<int64_t> strides = computeStrides(constant.getType().getShape());
  auto elements = constant.getValues<Attribute>();
  return llvm::all_of(llvm::seq(constant.size()), [&](int64_t position) {
    SmallVector<int64_t> indices = delinearize(position, strides);
    move(indices);
    return elements[position] == elements[linearize(indices, strides)];
  });
}

bool mascod::isUniformAlong(Value value, unsigned dim) {
  auto type = cast<ShapedType>(value.getType());
  if (type.hasRank() && type.getDimSize(dim) == 1)
    return true;
  if (auto broadcast = value.getDefiningOp<linalg::BroadcastOp>())
    return llvm::is_contained(broadcast.getDimensions(), dim);
  if (auto broadcast = value.getDefiningOp<vector::BroadcastOp>())
    return !isa<VectorType>(broadcast.getSourceType());
  return isa_and_present<linalg::FillOp, tensor::SplatOp>(
             value.getDefiningOp()) ||
         isConstantUnder(value, [&](MutableArrayRef<int64_t> indices) {
           indices[dim] = 0;
         });
}

bool mascod::isSymmetric(Value value, DimPair dims) {
  return (isUniformAlong(value, dims.first) &&
          isUniformAlong(value, dims.second)) ||
         isConstantUnder(value, [&](MutableArrayRef<int64_t> indices) {
           std::swap(indices[dims.first], indices[dims.second]);
         });
}
