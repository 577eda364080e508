// A padded 3x3 convolution with stride 2, a bias and ReLU6.
func.func @conv2d_strided_relu6(%image: tensor<1x6x6x2xf32>, %filter: tensor<3x3x2x4xf32>, %bias: tensor<4xf32>) -> tensor<1x3x3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %six = arith.constant 6.0 : f32
  %padded = tensor.pad %image low[0, 0, 0, 0] high[0, 1, 1, 0] {
  ^bb0(%pi: index, %pj: index, %pk: index, %pl: index):
    tensor.yield %zero : f32
  } : tensor<1x6x6x2xf32> to tensor<1x7x7x2xf32>
  %biases_init = tensor.empty() : tensor<1x3x3x4xf32>
  %biases = linalg.broadcast ins(%bias : tensor<4xf32>) outs(%biases_init : tensor<1x3x3x4xf32>) dimensions = [0, 1, 2]
  %conv = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%padded, %filter : tensor<1x7x7x2xf32>, tensor<3x3x2x4xf32>) outs(%biases : tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %result_init = tensor.empty() : tensor<1x3x3x4xf32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(n, h, w, c) -> (n, h, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%conv : tensor<1x3x3x4xf32>) outs(%result_init : tensor<1x3x3x4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %floor = arith.maximumf %x, %zero : f32
    %capped = arith.minimumf %floor, %six : f32
    linalg.yield %capped : f32
  } -> tensor<1x3x3x4xf32>
  return %result : tensor<1x3x3x4xf32>
}
