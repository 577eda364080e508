// Stretches each row of signed bytes to the range 0 to 255, and finds each row's brightest column.
func.func @contrast_stretch(%image: tensor<4x4xi8>) -> (tensor<4x4xi32>, tensor<4xi32>) {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %one = "tosa.const"() <{values = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %full = "tosa.const"() <{values = dense<255> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %wide = tosa.cast %image : (tensor<4x4xi8>) -> tensor<4x4xi32>
  %darkest = tosa.reduce_min %wide {axis = 1 : i32} : (tensor<4x4xi32>) -> tensor<4x1xi32>
  %brightest = tosa.reduce_max %wide {axis = 1 : i32} : (tensor<4x4xi32>) -> tensor<4x1xi32>
  %range = tosa.sub %brightest, %darkest : (tensor<4x1xi32>, tensor<4x1xi32>) -> tensor<4x1xi32>
  %divisor = tosa.maximum %range, %one : (tensor<4x1xi32>, tensor<1x1xi32>) -> tensor<4x1xi32>
  %lifted = tosa.sub %wide, %darkest : (tensor<4x4xi32>, tensor<4x1xi32>) -> tensor<4x4xi32>
  %scaled = tosa.mul %lifted, %full, %shift : (tensor<4x4xi32>, tensor<1x1xi32>, tensor<1xi8>) -> tensor<4x4xi32>
  %stretched = tosa.intdiv %scaled, %divisor : (tensor<4x4xi32>, tensor<4x1xi32>) -> tensor<4x4xi32>
  %capped = tosa.minimum %stretched, %full : (tensor<4x4xi32>, tensor<1x1xi32>) -> tensor<4x4xi32>
  %peaks = tosa.argmax %wide {axis = 1 : i32} : (tensor<4x4xi32>) -> tensor<4xi32>
  return %capped, %peaks : tensor<4x4xi32>, tensor<4xi32>
}
