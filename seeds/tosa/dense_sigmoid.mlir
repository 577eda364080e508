// A batched dense layer with a bias and a sigmoid.
func.func @dense_sigmoid(%x: tensor<1x3x4xf32>, %weights: tensor<1x4x5xf32>, %bias: tensor<5xf32>) -> tensor<1x3x5xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %row = tosa.const_shape {values = dense<[1, 1, 5]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %product = tosa.matmul %x, %weights, %zp, %zp : (tensor<1x3x4xf32>, tensor<1x4x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x5xf32>
  %bias_row = tosa.reshape %bias, %row : (tensor<5xf32>, !tosa.shape<3>) -> tensor<1x1x5xf32>
  %biased = tosa.add %product, %bias_row : (tensor<1x3x5xf32>, tensor<1x1x5xf32>) -> tensor<1x3x5xf32>
  %limited = tosa.clamp %biased {min_val = -8.0 : f32, max_val = 8.0 : f32} : (tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  %result = tosa.sigmoid %limited : (tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
  return %result : tensor<1x3x5xf32>
}
