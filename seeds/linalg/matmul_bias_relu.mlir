// A dense layer: relu(x * weights + bias).
func.func @matmul_bias_relu(%x: tensor<4x6xf32>, %weights: tensor<6x5xf32>, %bias: tensor<5xf32>) -> tensor<4x5xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros_empty = tensor.empty() : tensor<4x5xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<4x5xf32>) -> tensor<4x5xf32>
  %product = linalg.matmul ins(%x, %weights : tensor<4x6xf32>, tensor<6x5xf32>) outs(%zeros : tensor<4x5xf32>) -> tensor<4x5xf32>
  %result_init = tensor.empty() : tensor<4x5xf32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%product, %bias : tensor<4x5xf32>, tensor<5xf32>) outs(%result_init : tensor<4x5xf32>) {
  ^bb0(%p: f32, %b: f32, %out: f32):
    %biased = arith.addf %p, %b : f32
    %active = arith.maximumf %biased, %zero : f32
    linalg.yield %active : f32
  } -> tensor<4x5xf32>
  return %result : tensor<4x5xf32>
}
