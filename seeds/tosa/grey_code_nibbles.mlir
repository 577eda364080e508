// The Gray code of each of two bytes with its nibbles swapped, and the code's high nibble.
func.func @grey_code_nibbles(%bytes: tensor<2xi8>) -> (tensor<2xi32>, tensor<2xi32>) {
  %byte_mask = "tosa.const"() <{values = dense<255> : tensor<1xi32>}> : () -> tensor<1xi32>
  %nibble_mask = "tosa.const"() <{values = dense<15> : tensor<1xi32>}> : () -> tensor<1xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %four = "tosa.const"() <{values = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %wide = tosa.cast %bytes : (tensor<2xi8>) -> tensor<2xi32>
  %unsigned = tosa.bitwise_and %wide, %byte_mask : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %halved = tosa.arithmetic_right_shift %unsigned, %one {round = false} : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %code = tosa.bitwise_xor %unsigned, %halved : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %high = tosa.logical_right_shift %code, %four : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %low = tosa.bitwise_and %code, %nibble_mask : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %raised = tosa.logical_left_shift %low, %four : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %swapped = tosa.bitwise_or %raised, %high : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %swapped, %high : tensor<2xi32>, tensor<2xi32>
}
