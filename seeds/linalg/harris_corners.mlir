// The Harris corner response of an unsigned 8-bit image, over 2x2 windows, with k = 1/25.
func.func @harris_corners(%image: tensor<6x7xi8>) -> tensor<3x4xi64> {
  %c0_i64 = arith.constant 0 : i64
  %c25_i64 = arith.constant 25 : i64
  %wide = arith.extui %image : tensor<6x7xi8> to tensor<6x7xi64>
  %east = tensor.extract_slice %wide[1, 2] [4, 5] [1, 1] : tensor<6x7xi64> to tensor<4x5xi64>
  %west = tensor.extract_slice %wide[1, 0] [4, 5] [1, 1] : tensor<6x7xi64> to tensor<4x5xi64>
  %south = tensor.extract_slice %wide[2, 1] [4, 5] [1, 1] : tensor<6x7xi64> to tensor<4x5xi64>
  %north = tensor.extract_slice %wide[0, 1] [4, 5] [1, 1] : tensor<6x7xi64> to tensor<4x5xi64>
  %gx_init = tensor.empty() : tensor<4x5xi64>
  %gx = linalg.sub ins(%east, %west : tensor<4x5xi64>, tensor<4x5xi64>) outs(%gx_init : tensor<4x5xi64>) -> tensor<4x5xi64>
  %gy_init = tensor.empty() : tensor<4x5xi64>
  %gy = linalg.sub ins(%south, %north : tensor<4x5xi64>, tensor<4x5xi64>) outs(%gy_init : tensor<4x5xi64>) -> tensor<4x5xi64>
  %window = arith.constant dense<1> : tensor<2x2xi64>
  %zeros_empty = tensor.empty() : tensor<3x4xi64>
  %zeros = linalg.fill ins(%c0_i64 : i64) outs(%zeros_empty : tensor<3x4xi64>) -> tensor<3x4xi64>
  %xx_init = tensor.empty() : tensor<4x5xi64>
  %xx = linalg.mul ins(%gx, %gx : tensor<4x5xi64>, tensor<4x5xi64>) outs(%xx_init : tensor<4x5xi64>) -> tensor<4x5xi64>
  %sxx = linalg.generic {
      indexing_maps = [affine_map<(y, x, i, j) -> (y + i, x + j)>, affine_map<(y, x, i, j) -> (i, j)>, affine_map<(y, x, i, j) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%xx, %window : tensor<4x5xi64>, tensor<2x2xi64>) outs(%zeros : tensor<3x4xi64>) {
  ^bb0(%product: i64, %weight: i64, %acc: i64):
    %term = arith.muli %product, %weight : i64
    %sum = arith.addi %acc, %term : i64
    linalg.yield %sum : i64
  } -> tensor<3x4xi64>
  %yy_init = tensor.empty() : tensor<4x5xi64>
  %yy = linalg.mul ins(%gy, %gy : tensor<4x5xi64>, tensor<4x5xi64>) outs(%yy_init : tensor<4x5xi64>) -> tensor<4x5xi64>
  %syy = linalg.generic {
      indexing_maps = [affine_map<(y, x, i, j) -> (y + i, x + j)>, affine_map<(y, x, i, j) -> (i, j)>, affine_map<(y, x, i, j) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%yy, %window : tensor<4x5xi64>, tensor<2x2xi64>) outs(%zeros : tensor<3x4xi64>) {
  ^bb0(%product: i64, %weight: i64, %acc: i64):
    %term = arith.muli %product, %weight : i64
    %sum = arith.addi %acc, %term : i64
    linalg.yield %sum : i64
  } -> tensor<3x4xi64>
  %xy_init = tensor.empty() : tensor<4x5xi64>
  %xy = linalg.mul ins(%gx, %gy : tensor<4x5xi64>, tensor<4x5xi64>) outs(%xy_init : tensor<4x5xi64>) -> tensor<4x5xi64>
  %sxy = linalg.generic {
      indexing_maps = [affine_map<(y, x, i, j) -> (y + i, x + j)>, affine_map<(y, x, i, j) -> (i, j)>, affine_map<(y, x, i, j) -> (y, x)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%xy, %window : tensor<4x5xi64>, tensor<2x2xi64>) outs(%zeros : tensor<3x4xi64>) {
  ^bb0(%product: i64, %weight: i64, %acc: i64):
    %term = arith.muli %product, %weight : i64
    %sum = arith.addi %acc, %term : i64
    linalg.yield %sum : i64
  } -> tensor<3x4xi64>
  %response_init = tensor.empty() : tensor<3x4xi64>
  %response = linalg.generic {
      indexing_maps = [affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>, affine_map<(y, x) -> (y, x)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%sxx, %syy, %sxy : tensor<3x4xi64>, tensor<3x4xi64>, tensor<3x4xi64>) outs(%response_init : tensor<3x4xi64>) {
  ^bb0(%a: i64, %b: i64, %c: i64, %out: i64):
    %main = arith.muli %a, %b : i64
    %cross = arith.muli %c, %c : i64
    %determinant = arith.subi %main, %cross : i64
    %trace = arith.addi %a, %b : i64
    %square = arith.muli %trace, %trace : i64
    %penalty = arith.divsi %square, %c25_i64 : i64
    %score = arith.subi %determinant, %penalty : i64
    linalg.yield %score : i64
  } -> tensor<3x4xi64>
  return %response : tensor<3x4xi64>
}
