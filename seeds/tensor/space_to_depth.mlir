// Moves each 2x2 block of an image into four channels, less the block's first pixel.
func.func @space_to_depth(%image: tensor<4x6xi32>) -> tensor<2x3x4xi32> {
  %blocks = tensor.expand_shape %image [[0, 1], [2, 3]] output_shape [2, 2, 3, 2] : tensor<4x6xi32> into tensor<2x2x3x2xi32>
  %grouped_init = tensor.empty() : tensor<2x3x2x2xi32>
  %grouped = linalg.transpose ins(%blocks : tensor<2x2x3x2xi32>) outs(%grouped_init : tensor<2x3x2x2xi32>) permutation = [0, 2, 1, 3]
  %channels = tensor.collapse_shape %grouped [[0], [1], [2, 3]] : tensor<2x3x2x2xi32> into tensor<2x3x4xi32>
  %anchors = tensor.extract_slice %image[0, 0] [2, 3] [2, 2] : tensor<4x6xi32> to tensor<2x3xi32>
  %result_init = tensor.empty() : tensor<2x3x4xi32>
  %result = linalg.generic {
      indexing_maps = [affine_map<(y, x, c) -> (y, x, c)>, affine_map<(y, x, c) -> (y, x)>, affine_map<(y, x, c) -> (y, x, c)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%channels, %anchors : tensor<2x3x4xi32>, tensor<2x3xi32>) outs(%result_init : tensor<2x3x4xi32>) {
  ^bb0(%pixel: i32, %anchor: i32, %out: i32):
    %delta = arith.subi %pixel, %anchor : i32
    linalg.yield %delta : i32
  } -> tensor<2x3x4xi32>
  return %result : tensor<2x3x4xi32>
}
