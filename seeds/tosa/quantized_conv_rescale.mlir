// An i8 convolution with zero points, rescaled to i8 and passed through ReLU.
func.func @quantized_conv_rescale(%image: tensor<1x4x5x2xi8>, %filter: tensor<3x2x2x2xi8>, %bias: tensor<3xi8>) -> tensor<1x3x4x3xi8> {
  %input_zp = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %weight_zp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sum_zp = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %output_zp = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %multiplier = "tosa.const"() <{values = dense<1518500250> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<35> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wide_bias = tosa.cast %bias : (tensor<3xi8>) -> tensor<3xi32>
  %conv = tosa.conv2d %image, %filter, %wide_bias, %input_zp, %weight_zp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x5x2xi8>, tensor<3x2x2x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x4x3xi32>
  %scaled = tosa.rescale %conv, %multiplier, %shift, %sum_zp, %output_zp {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x3x4x3xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x3x4x3xi8>
  %result = tosa.clamp %scaled {min_val = 3 : i8, max_val = 127 : i8} : (tensor<1x3x4x3xi8>) -> tensor<1x3x4x3xi8>
  return %result : tensor<1x3x4x3xi8>
}
