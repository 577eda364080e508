// A padded 3x3 convolution, ReLU6, 2x2 max pooling and flattening.
func.func @conv_pool_block(%image: tensor<1x4x4x2xf32>, %filter: tensor<3x3x3x2xf32>, %bias: tensor<3xf32>) -> tensor<2x6xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %flat = tosa.const_shape {values = dense<[2, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %conv = tosa.conv2d %image, %filter, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
  %active = tosa.clamp %conv {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32>
  %pooled = tosa.max_pool2d %active {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  %result = tosa.reshape %pooled, %flat : (tensor<1x2x2x3xf32>, !tosa.shape<2>) -> tensor<2x6xf32>
  return %result : tensor<2x6xf32>
}
