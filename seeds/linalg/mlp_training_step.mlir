// One gradient-descent step of a two-layer ReLU network under squared error.
func.func @mlp_training_step(%x: tensor<4x3xf32>, %target: tensor<4x2xf32>, %w1: tensor<3x5xf32>, %w2: tensor<5x2xf32>) -> (tensor<3x5xf32>, tensor<5x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %four = arith.constant 4.0 : f32
  %eighth = arith.constant 0.125 : f32
  %pre_zeros_empty = tensor.empty() : tensor<4x5xf32>
  %pre_zeros = linalg.fill ins(%zero : f32) outs(%pre_zeros_empty : tensor<4x5xf32>) -> tensor<4x5xf32>
  %pre = linalg.matmul ins(%x, %w1 : tensor<4x3xf32>, tensor<3x5xf32>) outs(%pre_zeros : tensor<4x5xf32>) -> tensor<4x5xf32>
  %hidden_init = tensor.empty() : tensor<4x5xf32>
  %hidden = linalg.max ins(%pre, %pre_zeros : tensor<4x5xf32>, tensor<4x5xf32>) outs(%hidden_init : tensor<4x5xf32>) -> tensor<4x5xf32>
  %output_zeros_empty = tensor.empty() : tensor<4x2xf32>
  %output_zeros = linalg.fill ins(%zero : f32) outs(%output_zeros_empty : tensor<4x2xf32>) -> tensor<4x2xf32>
  %output = linalg.matmul ins(%hidden, %w2 : tensor<4x5xf32>, tensor<5x2xf32>) outs(%output_zeros : tensor<4x2xf32>) -> tensor<4x2xf32>
  %error_init = tensor.empty() : tensor<4x2xf32>
  %error = linalg.sub ins(%output, %target : tensor<4x2xf32>, tensor<4x2xf32>) outs(%error_init : tensor<4x2xf32>) -> tensor<4x2xf32>
  %hidden_t_init = tensor.empty() : tensor<5x4xf32>
  %hidden_t = linalg.transpose ins(%hidden : tensor<4x5xf32>) outs(%hidden_t_init : tensor<5x4xf32>) permutation = [1, 0]
  %grad2_zeros_empty = tensor.empty() : tensor<5x2xf32>
  %grad2_zeros = linalg.fill ins(%zero : f32) outs(%grad2_zeros_empty : tensor<5x2xf32>) -> tensor<5x2xf32>
  %grad2 = linalg.matmul ins(%hidden_t, %error : tensor<5x4xf32>, tensor<4x2xf32>) outs(%grad2_zeros : tensor<5x2xf32>) -> tensor<5x2xf32>
  %back = linalg.generic {
      indexing_maps = [affine_map<(n, h, o) -> (n, o)>, affine_map<(n, h, o) -> (h, o)>, affine_map<(n, h, o) -> (n, h)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%error, %w2 : tensor<4x2xf32>, tensor<5x2xf32>) outs(%pre_zeros : tensor<4x5xf32>) {
  ^bb0(%e: f32, %w: f32, %acc: f32):
    %term = arith.mulf %e, %w : f32
    %sum = arith.addf %acc, %term : f32
    linalg.yield %sum : f32
  } -> tensor<4x5xf32>
  %gated_init = tensor.empty() : tensor<4x5xf32>
  %gated = linalg.generic {
      indexing_maps = [affine_map<(n, h) -> (n, h)>, affine_map<(n, h) -> (n, h)>, affine_map<(n, h) -> (n, h)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%back, %pre : tensor<4x5xf32>, tensor<4x5xf32>) outs(%gated_init : tensor<4x5xf32>) {
  ^bb0(%g: f32, %p: f32, %out: f32):
    %active = arith.cmpf ogt, %p, %zero : f32
    %passed = arith.select %active, %g, %zero : f32
    linalg.yield %passed : f32
  } -> tensor<4x5xf32>
  %x_t_init = tensor.empty() : tensor<3x4xf32>
  %x_t = linalg.transpose ins(%x : tensor<4x3xf32>) outs(%x_t_init : tensor<3x4xf32>) permutation = [1, 0]
  %grad1_zeros_empty = tensor.empty() : tensor<3x5xf32>
  %grad1_zeros = linalg.fill ins(%zero : f32) outs(%grad1_zeros_empty : tensor<3x5xf32>) -> tensor<3x5xf32>
  %grad1 = linalg.matmul ins(%x_t, %gated : tensor<3x4xf32>, tensor<4x5xf32>) outs(%grad1_zeros : tensor<3x5xf32>) -> tensor<3x5xf32>
  %new_w1_init = tensor.empty() : tensor<3x5xf32>
  %new_w1 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w1, %grad1 : tensor<3x5xf32>, tensor<3x5xf32>) outs(%new_w1_init : tensor<3x5xf32>) {
  ^bb0(%w: f32, %g: f32, %out: f32):
    %mean = arith.divf %g, %four : f32
    %step = arith.mulf %mean, %eighth : f32
    %updated = arith.subf %w, %step : f32
    linalg.yield %updated : f32
  } -> tensor<3x5xf32>
  %new_w2_init = tensor.empty() : tensor<5x2xf32>
  %new_w2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w2, %grad2 : tensor<5x2xf32>, tensor<5x2xf32>) outs(%new_w2_init : tensor<5x2xf32>) {
  ^bb0(%w: f32, %g: f32, %out: f32):
    %mean = arith.divf %g, %four : f32
    %step = arith.mulf %mean, %eighth : f32
    %updated = arith.subf %w, %step : f32
    linalg.yield %updated : f32
  } -> tensor<5x2xf32>
  return %new_w1, %new_w2 : tensor<3x5xf32>, tensor<5x2xf32>
}
