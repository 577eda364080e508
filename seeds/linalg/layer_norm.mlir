// Layer normalisation of each row, with a learned scale and shift.
func.func @layer_norm(%x: tensor<3x8xf32>, %gamma: tensor<8xf32>, %beta: tensor<8xf32>) -> tensor<3x8xf32> {
  %zero = arith.constant 0.0 : f32
  %eight = arith.constant 8.0 : f32
  %eighth = arith.constant 0.125 : f32
  %eps = arith.constant 1.0e-5 : f32
  %zeros_empty = tensor.empty() : tensor<3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<3xf32>) -> tensor<3xf32>
  %sums = linalg.reduce ins(%x : tensor<3x8xf32>) outs(%zeros : tensor<3xf32>) dimensions = [1]
      (%v: f32, %acc: f32) {
    %sum = arith.addf %v, %acc : f32
    linalg.yield %sum : f32
  }
  %centred_init = tensor.empty() : tensor<3x8xf32>
  %centred = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %sums : tensor<3x8xf32>, tensor<3xf32>) outs(%centred_init : tensor<3x8xf32>) {
  ^bb0(%v: f32, %sum: f32, %out: f32):
    %mean = arith.divf %sum, %eight : f32
    %delta = arith.subf %v, %mean : f32
    linalg.yield %delta : f32
  } -> tensor<3x8xf32>
  %squares = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%centred : tensor<3x8xf32>) outs(%zeros : tensor<3xf32>) {
  ^bb0(%delta: f32, %acc: f32):
    %square = arith.mulf %delta, %delta : f32
    %sum = arith.addf %acc, %square : f32
    linalg.yield %sum : f32
  } -> tensor<3xf32>
  %result_init = tensor.empty() : tensor<3x8xf32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%centred, %squares, %gamma, %beta : tensor<3x8xf32>, tensor<3xf32>, tensor<8xf32>, tensor<8xf32>) outs(%result_init : tensor<3x8xf32>) {
  ^bb0(%delta: f32, %energy: f32, %g: f32, %b: f32, %out: f32):
    %variance = arith.mulf %energy, %eighth : f32
    %safe = arith.addf %variance, %eps : f32
    %deviation = math.sqrt %safe : f32
    %unit = arith.divf %delta, %deviation : f32
    %scaled = arith.mulf %unit, %g : f32
    %shifted = arith.addf %scaled, %b : f32
    linalg.yield %shifted : f32
  } -> tensor<3x8xf32>
  return %result : tensor<3x8xf32>
}
