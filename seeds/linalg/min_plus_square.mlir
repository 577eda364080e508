// Shortest paths of at most two edges: the min-plus square of a matrix of unsigned edge lengths.
func.func @min_plus_square(%lengths: tensor<5x5xi8>) -> tensor<5x5xi32> {
  %direct_init = tensor.empty() : tensor<5x5xi32>
  %direct = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%lengths : tensor<5x5xi8>) outs(%direct_init : tensor<5x5xi32>) {
  ^bb0(%length: i8, %out: i32):
    %wide = arith.extui %length : i8 to i32
    linalg.yield %wide : i32
  } -> tensor<5x5xi32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%lengths, %lengths : tensor<5x5xi8>, tensor<5x5xi8>) outs(%direct : tensor<5x5xi32>) {
  ^bb0(%first: i8, %second: i8, %best: i32):
    %first_wide = arith.extui %first : i8 to i32
    %second_wide = arith.extui %second : i8 to i32
    %detour = arith.addi %first_wide, %second_wide : i32
    %shorter = arith.minsi %best, %detour : i32
    linalg.yield %shorter : i32
  } -> tensor<5x5xi32>
  return %result : tensor<5x5xi32>
}
