// Sobel gradient magnitude |gx| + |gy| of an unsigned 8-bit image, saturated to 255.
func.func @sobel_edges(%image: tensor<5x6xi8>) -> tensor<3x4xi8> {
  %c0_i32 = arith.constant 0 : i32
  %c255_i32 = arith.constant 255 : i32
  %kernel = arith.constant dense<[[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]]> : tensor<3x3xi32>
  %zeros_empty = tensor.empty() : tensor<3x4xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<3x4xi32>) -> tensor<3x4xi32>
  %gx = linalg.generic {
      indexing_maps = [affine_map<(y, x, i, j) -> (y + i, x + j)>, affine_map<(y, x, i, j) -> (i, j)>, affine_map<(y, x, i, j) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%image, %kernel : tensor<5x6xi8>, tensor<3x3xi32>) outs(%zeros : tensor<3x4xi32>) {
  ^bb0(%pixel: i8, %tap: i32, %acc: i32):
    %wide = arith.extui %pixel : i8 to i32
    %term = arith.muli %wide, %tap : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<3x4xi32>
  %gy = linalg.generic {
      indexing_maps = [affine_map<(y, x, i, j) -> (y + i, x + j)>, affine_map<(y, x, i, j) -> (j, i)>, affine_map<(y, x, i, j) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%image, %kernel : tensor<5x6xi8>, tensor<3x3xi32>) outs(%zeros : tensor<3x4xi32>) {
  ^bb0(%pixel: i8, %tap: i32, %acc: i32):
    %wide = arith.extui %pixel : i8 to i32
    %term = arith.muli %wide, %tap : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<3x4xi32>
  %result_init = tensor.empty() : tensor<3x4xi8>
  %result = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%gx, %gy : tensor<3x4xi32>, tensor<3x4xi32>) outs(%result_init : tensor<3x4xi8>) {
  ^bb0(%dx: i32, %dy: i32, %out: i8):
    %abs_x = math.absi %dx : i32
    %abs_y = math.absi %dy : i32
    %strength = arith.addi %abs_x, %abs_y : i32
    %capped = arith.minsi %strength, %c255_i32 : i32
    %narrow = arith.trunci %capped : i32 to i8
    linalg.yield %narrow : i8
  } -> tensor<3x4xi8>
  return %result : tensor<3x4xi8>
}
