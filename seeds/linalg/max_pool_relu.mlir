// ReLU followed by 2x2 max pooling, on 8-bit activations.
func.func @max_pool_relu(%image: tensor<1x4x6x2xi8>) -> tensor<1x2x3x2xi8> {
  %c0_i8 = arith.constant 0 : i8
  %cm128_i8 = arith.constant -128 : i8
  %active_init = tensor.empty() : tensor<1x4x6x2xi8>
  %active = linalg.generic {
      indexing_maps = [affine_map<(n, h, w, c) -> (n, h, w, c)>, affine_map<(n, h, w, c) -> (n, h, w, c)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%image : tensor<1x4x6x2xi8>) outs(%active_init : tensor<1x4x6x2xi8>) {
  ^bb0(%x: i8, %out: i8):
    %positive = arith.maxsi %x, %c0_i8 : i8
    linalg.yield %positive : i8
  } -> tensor<1x4x6x2xi8>
  %window = tensor.empty() : tensor<2x2xi8>
  %lowest_empty = tensor.empty() : tensor<1x2x3x2xi8>
  %lowest = linalg.fill ins(%cm128_i8 : i8) outs(%lowest_empty : tensor<1x2x3x2xi8>) -> tensor<1x2x3x2xi8>
  %pooled = linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%active, %window : tensor<1x4x6x2xi8>, tensor<2x2xi8>) outs(%lowest : tensor<1x2x3x2xi8>) -> tensor<1x2x3x2xi8>
  return %pooled : tensor<1x2x3x2xi8>
}
