// The largest element of each row and the first column that holds it.
func.func @argmax_rows(%scores: tensor<4x7xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %cm2147483648_i32 = arith.constant -2147483648 : i32
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %lowest_empty = tensor.empty() : tensor<4xi32>
  %lowest = linalg.fill ins(%cm2147483648_i32 : i32) outs(%lowest_empty : tensor<4xi32>) -> tensor<4xi32>
  %zeros_empty = tensor.empty() : tensor<4xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<4xi32>) -> tensor<4xi32>
  %peaks, %columns = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%scores : tensor<4x7xi32>) outs(%lowest, %zeros : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%score: i32, %best: i32, %best_at: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %better = arith.cmpi sgt, %score, %best : i32
    %next_best = arith.select %better, %score, %best : i32
    %next_at = arith.select %better, %column, %best_at : i32
    linalg.yield %next_best, %next_at : i32, i32
  } -> (tensor<4xi32>, tensor<4xi32>)
  %first_at = tensor.extract %columns[%c0] : tensor<4xi32>
  %position = arith.index_cast %first_at : i32 to index
  %found = tensor.extract %scores[%c0, %position] : tensor<4x7xi32>
  %first_peak = tensor.extract %peaks[%c0] : tensor<4xi32>
  %same = arith.cmpi eq, %found, %first_peak : i32
  cf.assert %same, "check failed"
  return %peaks, %columns : tensor<4xi32>, tensor<4xi32>
}
