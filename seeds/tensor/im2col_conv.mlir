// A 2x2 convolution as a gather of patches followed by a matrix-vector product.
func.func @im2col_conv(%image: tensor<3x4xi32>, %kernel: tensor<2x2xi32>) -> tensor<2x3xi32> {
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %patches = tensor.generate {
  ^bb0(%patch: index, %tap: index):
    %row = arith.divui %patch, %c3 : index
    %column = arith.remui %patch, %c3 : index
    %dy = arith.divsi %tap, %c2 : index
    %dx = arith.andi %tap, %c1 : index
    %y = arith.addi %row, %dy : index
    %x = arith.addi %column, %dx : index
    %pixel = tensor.extract %image[%y, %x] : tensor<3x4xi32>
    tensor.yield %pixel : i32
  } : tensor<6x4xi32>
  %taps = tensor.collapse_shape %kernel [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %zeros_empty = tensor.empty() : tensor<6xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<6xi32>) -> tensor<6xi32>
  %flat = linalg.matvec ins(%patches, %taps : tensor<6x4xi32>, tensor<4xi32>) outs(%zeros : tensor<6xi32>) -> tensor<6xi32>
  %result = tensor.expand_shape %flat [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  return %result : tensor<2x3xi32>
}
