// Interleaves two groups of three channels, then adds the mirror image along the other axis.
func.func @channel_shuffle(%x: tensor<4x6xi32>) -> tensor<4x6xi32> {
  %grouped_shape = tosa.const_shape {values = dense<[4, 2, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %flat_shape = tosa.const_shape {values = dense<[4, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %grouped = tosa.reshape %x, %grouped_shape : (tensor<4x6xi32>, !tosa.shape<3>) -> tensor<4x2x3xi32>
  %swapped = tosa.transpose %grouped {perms = array<i32: 0, 2, 1>} : (tensor<4x2x3xi32>) -> tensor<4x3x2xi32>
  %shuffled = tosa.reshape %swapped, %flat_shape : (tensor<4x3x2xi32>, !tosa.shape<2>) -> tensor<4x6xi32>
  %low = "tosa.const"() <{values = dense<-1000> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %high = "tosa.const"() <{values = dense<1000> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %floor = tosa.maximum %shuffled, %low : (tensor<4x6xi32>, tensor<1x1xi32>) -> tensor<4x6xi32>
  %clamped = tosa.minimum %floor, %high : (tensor<4x6xi32>, tensor<1x1xi32>) -> tensor<4x6xi32>
  %mirrored = tosa.reverse %clamped {axis = 0 : i32} : (tensor<4x6xi32>) -> tensor<4x6xi32>
  %result = tosa.add %clamped, %mirrored : (tensor<4x6xi32>, tensor<4x6xi32>) -> tensor<4x6xi32>
  return %result : tensor<4x6xi32>
}
