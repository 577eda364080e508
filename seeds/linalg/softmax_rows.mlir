// Softmax of each row, with the row maximum subtracted first.
func.func @softmax_rows(%logits: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %neg_inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %lowest_empty = tensor.empty() : tensor<3xf32>
  %lowest = linalg.fill ins(%neg_inf : f32) outs(%lowest_empty : tensor<3xf32>) -> tensor<3xf32>
  %peaks = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%logits : tensor<3x5xf32>) outs(%lowest : tensor<3xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %larger = arith.maximumf %x, %acc : f32
    linalg.yield %larger : f32
  } -> tensor<3xf32>
  %exps_init = tensor.empty() : tensor<3x5xf32>
  %exps = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%logits, %peaks : tensor<3x5xf32>, tensor<3xf32>) outs(%exps_init : tensor<3x5xf32>) {
  ^bb0(%x: f32, %peak: f32, %out: f32):
    %shifted = arith.subf %x, %peak : f32
    %e = math.exp %shifted : f32
    linalg.yield %e : f32
  } -> tensor<3x5xf32>
  %zeros_empty = tensor.empty() : tensor<3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<3xf32>) -> tensor<3xf32>
  %totals = linalg.reduce ins(%exps : tensor<3x5xf32>) outs(%zeros : tensor<3xf32>) dimensions = [1]
      (%e: f32, %acc: f32) {
    %sum = arith.addf %e, %acc : f32
    linalg.yield %sum : f32
  }
  %result_init = tensor.empty() : tensor<3x5xf32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%exps, %totals : tensor<3x5xf32>, tensor<3xf32>) outs(%result_init : tensor<3x5xf32>) {
  ^bb0(%e: f32, %total: f32, %out: f32):
    %share = arith.divf %e, %total : f32
    linalg.yield %share : f32
  } -> tensor<3x5xf32>
  return %result : tensor<3x5xf32>
}
