// A causal depthwise 1-D convolution with dilation 2, gated by its input.
func.func @depthwise_dilated_conv(%signal: tensor<1x6x3xf32>, %taps: tensor<2x3xf32>) -> tensor<1x6x3xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %signal low[0, 2, 0] high[0, 0, 0] {
  ^bb0(%pi: index, %pj: index, %pk: index):
    tensor.yield %zero : f32
  } : tensor<1x6x3xf32> to tensor<1x8x3xf32>
  %zeros_empty = tensor.empty() : tensor<1x6x3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<1x6x3xf32>) -> tensor<1x6x3xf32>
  %conv = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<2> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%padded, %taps : tensor<1x8x3xf32>, tensor<2x3xf32>) outs(%zeros : tensor<1x6x3xf32>) -> tensor<1x6x3xf32>
  %gated = linalg.mul ins(%conv, %signal : tensor<1x6x3xf32>, tensor<1x6x3xf32>) outs(%zeros : tensor<1x6x3xf32>) -> tensor<1x6x3xf32>
  return %gated : tensor<1x6x3xf32>
}
