// Accumulates a * b into a buffer, then adds a row bias and clamps it, all in place.
func.func @buffer_residual_matmul(%a: memref<4x4xi16>, %b: memref<4x3xi16>, %bias: memref<3xi32>, %c: memref<4x3xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %c4_i32 = arith.constant 4 : i32
  %product = memref.alloca() : memref<4x3xi32>
  linalg.fill ins(%c0_i32 : i32) outs(%product : memref<4x3xi32>)
  linalg.matmul ins(%a, %b : memref<4x4xi16>, memref<4x3xi16>) outs(%product : memref<4x3xi32>)
  linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : memref<4x3xi32>, memref<3xi32>) outs(%c : memref<4x3xi32>) {
  ^bb0(%p: i32, %offset: i32, %old: i32):
    %halved = arith.divsi %p, %c2_i32 : i32
    %biased = arith.addi %halved, %offset : i32
    %sum = arith.addi %old, %biased : i32
    %positive = arith.maxsi %sum, %c0_i32 : i32
    %scaled = arith.divsi %positive, %c4_i32 : i32
    linalg.yield %scaled : i32
  }
  return
}
