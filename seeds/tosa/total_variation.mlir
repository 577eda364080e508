// The absolute horizontal and vertical differences of a zero-padded image, side by side.
func.func @total_variation(%image: tensor<3x4xi16>) -> tensor<3x8xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %padding = tosa.const_shape {values = dense<[1, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %size = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %left_start = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %up_start = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %wide = tosa.cast %image : (tensor<3x4xi16>) -> tensor<3x4xi32>
  %padded = tosa.pad %wide, %padding, %zero : (tensor<3x4xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<4x5xi32>
  %left = tosa.slice %padded, %left_start, %size : (tensor<4x5xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<3x4xi32>
  %up = tosa.slice %padded, %up_start, %size : (tensor<4x5xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<3x4xi32>
  %dx = tosa.sub %wide, %left : (tensor<3x4xi32>, tensor<3x4xi32>) -> tensor<3x4xi32>
  %dy = tosa.sub %wide, %up : (tensor<3x4xi32>, tensor<3x4xi32>) -> tensor<3x4xi32>
  %across = tosa.abs %dx : (tensor<3x4xi32>) -> tensor<3x4xi32>
  %down = tosa.abs %dy : (tensor<3x4xi32>) -> tensor<3x4xi32>
  %result = tosa.concat %across, %down {axis = 1 : i32} : (tensor<3x4xi32>, tensor<3x4xi32>) -> tensor<3x8xi32>
  return %result : tensor<3x8xi32>
}
