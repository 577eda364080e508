// A zero-padded 1-2-1 blur of an unsigned 8-bit image, along rows and then along columns.
func.func @gaussian_blur_separable(%image: tensor<4x4xi8>) -> tensor<4x4xi8> {
  %c0_i8 = arith.constant 0 : i8
  %c0_i32 = arith.constant 0 : i32
  %c8_i32 = arith.constant 8 : i32
  %c4_i32 = arith.constant 4 : i32
  %taps = arith.constant dense<[1, 2, 1]> : tensor<3xi32>
  %padded = tensor.pad %image low[1, 1] high[1, 1] {
  ^bb0(%pi: index, %pj: index):
    tensor.yield %c0_i8 : i8
  } : tensor<4x4xi8> to tensor<6x6xi8>
  %row_zeros_empty = tensor.empty() : tensor<6x4xi32>
  %row_zeros = linalg.fill ins(%c0_i32 : i32) outs(%row_zeros_empty : tensor<6x4xi32>) -> tensor<6x4xi32>
  %rows = linalg.generic {
      indexing_maps = [affine_map<(y, x, k) -> (y, x + k)>, affine_map<(y, x, k) -> (k)>, affine_map<(y, x, k) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%padded, %taps : tensor<6x6xi8>, tensor<3xi32>) outs(%row_zeros : tensor<6x4xi32>) {
  ^bb0(%pixel: i8, %tap: i32, %acc: i32):
    %wide = arith.extui %pixel : i8 to i32
    %term = arith.muli %wide, %tap : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<6x4xi32>
  %rounding_empty = tensor.empty() : tensor<4x4xi32>
  %rounding = linalg.fill ins(%c8_i32 : i32) outs(%rounding_empty : tensor<4x4xi32>) -> tensor<4x4xi32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(y, x, k) -> (y + k, x)>, affine_map<(y, x, k) -> (k)>, affine_map<(y, x, k) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%rows, %taps : tensor<6x4xi32>, tensor<3xi32>) outs(%rounding : tensor<4x4xi32>) {
  ^bb0(%v: i32, %tap: i32, %acc: i32):
    %term = arith.muli %v, %tap : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<4x4xi32>
  %result_init = tensor.empty() : tensor<4x4xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<4x4xi32>) outs(%result_init : tensor<4x4xi8>) {
  ^bb0(%sum: i32, %out: i8):
    %mean = arith.shrui %sum, %c4_i32 : i32
    %narrow = arith.trunci %mean : i32 to i8
    linalg.yield %narrow : i8
  } -> tensor<4x4xi8>
  return %result : tensor<4x4xi8>
}
