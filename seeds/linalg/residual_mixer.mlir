// Mixes the rows of x, adds x back, and scales the transpose of the sum by its row totals.
func.func @residual_mixer(%x: tensor<3x4xi32>, %mixing: tensor<3x3xi32>) -> tensor<4x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %mixed = linalg.matmul ins(%mixing, %x : tensor<3x3xi32>, tensor<3x4xi32>) outs(%x : tensor<3x4xi32>) -> tensor<3x4xi32>
  %columns_empty = tensor.empty() : tensor<4x3xi32>
  %columns_zeros = linalg.fill ins(%c0_i32 : i32) outs(%columns_empty : tensor<4x3xi32>) -> tensor<4x3xi32>
  %columns = linalg.transpose ins(%mixed : tensor<3x4xi32>) outs(%columns_zeros : tensor<4x3xi32>) permutation = [1, 0]
  %totals_empty = tensor.empty() : tensor<4xi32>
  %totals_zeros = linalg.fill ins(%c0_i32 : i32) outs(%totals_empty : tensor<4xi32>) -> tensor<4xi32>
  %totals = linalg.reduce ins(%columns : tensor<4x3xi32>) outs(%totals_zeros : tensor<4xi32>) dimensions = [1]
      (%v: i32, %acc: i32) {
    %sum = arith.addi %v, %acc : i32
    linalg.yield %sum : i32
  }
  %scaled = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%columns, %totals : tensor<4x3xi32>, tensor<4xi32>) outs(%columns : tensor<4x3xi32>) {
  ^bb0(%v: i32, %total: i32, %out: i32):
    %product = arith.muli %v, %total : i32
    linalg.yield %product : i32
  } -> tensor<4x3xi32>
  return %scaled : tensor<4x3xi32>
}
