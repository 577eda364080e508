// Squared Euclidean distances from points to centres, and each point's smallest.
func.func @pairwise_distances(%points: tensor<5x3xi16>, %centres: tensor<4x3xi16>) -> (tensor<5x4xi64>, tensor<5xi64>) {
  %c0_i64 = arith.constant 0 : i64
  %c9223372036854775807_i64 = arith.constant 9223372036854775807 : i64
  %zeros_empty = tensor.empty() : tensor<5x4xi64>
  %zeros = linalg.fill ins(%c0_i64 : i64) outs(%zeros_empty : tensor<5x4xi64>) -> tensor<5x4xi64>
  %distances = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%points, %centres : tensor<5x3xi16>, tensor<4x3xi16>) outs(%zeros : tensor<5x4xi64>) {
  ^bb0(%p: i16, %c: i16, %acc: i64):
    %p_wide = arith.extsi %p : i16 to i64
    %c_wide = arith.extsi %c : i16 to i64
    %delta = arith.subi %p_wide, %c_wide : i64
    %square = arith.muli %delta, %delta : i64
    %sum = arith.addi %acc, %square : i64
    linalg.yield %sum : i64
  } -> tensor<5x4xi64>
  %farthest_empty = tensor.empty() : tensor<5xi64>
  %farthest = linalg.fill ins(%c9223372036854775807_i64 : i64) outs(%farthest_empty : tensor<5xi64>) -> tensor<5xi64>
  %nearest = linalg.reduce ins(%distances : tensor<5x4xi64>) outs(%farthest : tensor<5xi64>) dimensions = [1]
      (%d: i64, %acc: i64) {
    %smaller = arith.minsi %d, %acc : i64
    linalg.yield %smaller : i64
  }
  return %distances, %nearest : tensor<5x4xi64>, tensor<5xi64>
}
