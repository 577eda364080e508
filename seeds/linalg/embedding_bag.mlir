// The mean of three table rows for each of two bags, with the ids wrapped into the table.
func.func @embedding_bag(%table: tensor<6x4xf32>, %ids: tensor<2x3xi32>) -> tensor<2x4xf32> {
  %zero = arith.constant 0.0 : f32
  %c6_i32 = arith.constant 6 : i32
  %three = arith.constant 3.0 : f32
  %zeros_empty = tensor.empty() : tensor<2x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<2x4xf32>) -> tensor<2x4xf32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(bag, d, k) -> (bag, k)>, affine_map<(bag, d, k) -> (bag, d)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%ids : tensor<2x3xi32>) outs(%zeros : tensor<2x4xf32>) {
  ^bb0(%id: i32, %acc: f32):
    %wrapped = arith.remui %id, %c6_i32 : i32
    %row = arith.index_cast %wrapped : i32 to index
    %column = linalg.index 1 : index
    %entry = tensor.extract %table[%row, %column] : tensor<6x4xf32>
    %sum = arith.addf %acc, %entry : f32
    linalg.yield %sum : f32
  } -> tensor<2x4xf32>
  %means = linalg.generic {
      indexing_maps = [affine_map<(bag, d) -> (bag, d)>, affine_map<(bag, d) -> (bag, d)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<2x4xf32>) outs(%zeros : tensor<2x4xf32>) {
  ^bb0(%sum: f32, %out: f32):
    %mean = arith.divf %sum, %three : f32
    linalg.yield %mean : f32
  } -> tensor<2x4xf32>
  return %means : tensor<2x4xf32>
}
