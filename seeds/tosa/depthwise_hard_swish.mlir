// A depthwise 3x3 blur with a bias, followed by hard swish.
func.func @depthwise_hard_swish(%image: tensor<1x4x5x1xf32>, %bias: tensor<1xf32>) -> tensor<1x4x5x1xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %three = "tosa.const"() <{values = dense<3.0> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %sixth = "tosa.const"() <{values = dense<0.16666667> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
  %taps = "tosa.const"() <{values = dense<[[0.0625, 0.125, 0.0625], [0.125, 0.25, 0.125], [0.0625, 0.125, 0.0625]]> : tensor<3x3xf32>}> : () -> tensor<3x3xf32>
  %filter_shape = tosa.const_shape {values = dense<[3, 3, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %filter = tosa.reshape %taps, %filter_shape : (tensor<3x3xf32>, !tosa.shape<4>) -> tensor<3x3x1x1xf32>
  %conv = tosa.depthwise_conv2d %image, %filter, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x5x1xf32>, tensor<3x3x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x5x1xf32>
  %raised = tosa.add %conv, %three : (tensor<1x4x5x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x4x5x1xf32>
  %gate = tosa.clamp %raised {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x4x5x1xf32>) -> tensor<1x4x5x1xf32>
  %gated = tosa.mul %conv, %gate, %shift : (tensor<1x4x5x1xf32>, tensor<1x4x5x1xf32>, tensor<1xi8>) -> tensor<1x4x5x1xf32>
  %result = tosa.mul %gated, %sixth, %shift : (tensor<1x4x5x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<1x4x5x1xf32>
  return %result : tensor<1x4x5x1xf32>
}
