// Adds to each pixel the maximum of its row and the sum of two even rows of its column.
func.func @strip_pooling(%map: tensor<1x4x4x1xi8>) -> tensor<4x4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %cm1_i32 = arith.constant -1 : i32
  %wide = arith.extui %map : tensor<1x4x4x1xi8> to tensor<1x4x4x1xi32>
  %row_window = tensor.empty() : tensor<1x4xi32>
  %row_empty = tensor.empty() : tensor<1x4x1x1xi32>
  %row_lowest = linalg.fill ins(%cm1_i32 : i32) outs(%row_empty : tensor<1x4x1x1xi32>) -> tensor<1x4x1x1xi32>
  %row_peaks = linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%wide, %row_window : tensor<1x4x4x1xi32>, tensor<1x4xi32>) outs(%row_lowest : tensor<1x4x1x1xi32>) -> tensor<1x4x1x1xi32>
  %column_window = tensor.empty() : tensor<2x1xi32>
  %column_empty = tensor.empty() : tensor<1x1x4x1xi32>
  %column_zeros = linalg.fill ins(%c0_i32 : i32) outs(%column_empty : tensor<1x1x4x1xi32>) -> tensor<1x1x4x1xi32>
  %column_sums = linalg.pooling_nhwc_sum {dilations = dense<2> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%wide, %column_window : tensor<1x4x4x1xi32>, tensor<2x1xi32>) outs(%column_zeros : tensor<1x1x4x1xi32>) -> tensor<1x1x4x1xi32>
  %planar_init = tensor.empty() : tensor<1x1x4x4xi32>
  %planar = linalg.transpose ins(%wide : tensor<1x4x4x1xi32>) outs(%planar_init : tensor<1x1x4x4xi32>) permutation = [0, 3, 1, 2]
  %plane = tensor.extract_slice %planar[0, 0, 0, 0] [1, 1, 4, 4] [1, 1, 1, 1] : tensor<1x1x4x4xi32> to tensor<4x4xi32>
  %rows = tensor.collapse_shape %row_peaks [[0, 1, 2, 3]] : tensor<1x4x1x1xi32> into tensor<4xi32>
  %columns = tensor.collapse_shape %column_sums [[0, 1, 2, 3]] : tensor<1x1x4x1xi32> into tensor<4xi32>
  %grid = tensor.empty() : tensor<4x4xi32>
  %by_row = linalg.broadcast ins(%rows : tensor<4xi32>) outs(%grid : tensor<4x4xi32>) dimensions = [1]
  %by_column = linalg.broadcast ins(%columns : tensor<4xi32>) outs(%grid : tensor<4x4xi32>) dimensions = [0]
  %context = arith.addi %by_row, %by_column : tensor<4x4xi32>
  %result = arith.addi %plane, %context : tensor<4x4xi32>
  return %result : tensor<4x4xi32>
}
