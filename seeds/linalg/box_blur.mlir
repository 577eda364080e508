// The rounded mean of each 3x3 window of an unsigned 8-bit image.
func.func @box_blur(%image: tensor<5x6xi8>) -> tensor<3x4xi8> {
  %c0_i32 = arith.constant 0 : i32
  %c4_i32 = arith.constant 4 : i32
  %c9_i32 = arith.constant 9 : i32
  %c0 = arith.constant 0 : index
  %c2295_i32 = arith.constant 2295 : i32
  %window = tensor.empty() : tensor<3x3xi8>
  %zeros_empty = tensor.empty() : tensor<3x4xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<3x4xi32>) -> tensor<3x4xi32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(y, x, i, j) -> (y + i, x + j)>, affine_map<(y, x, i, j) -> (i, j)>, affine_map<(y, x, i, j) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%image, %window : tensor<5x6xi8>, tensor<3x3xi8>) outs(%zeros : tensor<3x4xi32>) {
  ^bb0(%pixel: i8, %unused: i8, %acc: i32):
    %wide = arith.extui %pixel : i8 to i32
    %sum = arith.addi %acc, %wide : i32
    linalg.yield %sum : i32
  } -> tensor<3x4xi32>
  %result_init = tensor.empty() : tensor<3x4xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sums : tensor<3x4xi32>) outs(%result_init : tensor<3x4xi8>) {
  ^bb0(%sum: i32, %out: i8):
    %biased = arith.addi %sum, %c4_i32 : i32
    %mean = arith.divsi %biased, %c9_i32 : i32
    %narrow = arith.trunci %mean : i32 to i8
    linalg.yield %narrow : i8
  } -> tensor<3x4xi8>
  %corner = tensor.extract %sums[%c0, %c0] : tensor<3x4xi32>
  %bounded = arith.cmpi ule, %corner, %c2295_i32 : i32
  cf.assert %bounded, "check failed"
  return %result : tensor<3x4xi8>
}
