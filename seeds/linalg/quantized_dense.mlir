// An i8 matrix product with zero points, requantised to i8 by a multiply and a rounding shift.
func.func @quantized_dense(%x: tensor<3x4xi8>, %weights: tensor<4x5xi8>, %bias: tensor<5xi16>) -> tensor<3x5xi8> {
  %c0_i32 = arith.constant 0 : i32
  %cm3_i32 = arith.constant -3 : i32
  %c77_i32 = arith.constant 77 : i32
  %c512_i32 = arith.constant 512 : i32
  %c10_i32 = arith.constant 10 : i32
  %cm128_i32 = arith.constant -128 : i32
  %c127_i32 = arith.constant 127 : i32
  %zeros_empty = tensor.empty() : tensor<3x5xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<3x5xi32>) -> tensor<3x5xi32>
  %product = linalg.quantized_matmul ins(%x, %weights, %cm3_i32, %c0_i32 : tensor<3x4xi8>, tensor<4x5xi8>, i32, i32) outs(%zeros : tensor<3x5xi32>) -> tensor<3x5xi32>
  %result_init = tensor.empty() : tensor<3x5xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<3x5xi32>, tensor<5xi16>) outs(%result_init : tensor<3x5xi8>) {
  ^bb0(%p: i32, %b: i16, %out: i8):
    %wide = arith.extsi %b : i16 to i32
    %biased = arith.addi %p, %wide : i32
    %scaled = arith.muli %biased, %c77_i32 : i32
    %rounded = arith.addi %scaled, %c512_i32 : i32
    %shifted = arith.shrsi %rounded, %c10_i32 : i32
    %floor = arith.maxsi %shifted, %cm128_i32 : i32
    %clamped = arith.minsi %floor, %c127_i32 : i32
    %code = arith.trunci %clamped : i32 to i8
    linalg.yield %code : i8
  } -> tensor<3x5xi8>
  return %result : tensor<3x5xi8>
}
