// The Huber loss with threshold 2, summed over each row.
func.func @huber_loss(%predicted: tensor<3x5xf32>, %target: tensor<3x5xf32>) -> tensor<3x1xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %half = "tosa.const"() <{values = dense<0.5> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %delta = "tosa.const"() <{values = dense<2.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %error = tosa.sub %predicted, %target : (tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  %size = tosa.abs %error : (tensor<3x5xf32>) -> tensor<3x5xf32>
  %square = tosa.mul %error, %error, %shift : (tensor<3x5xf32>, tensor<3x5xf32>, tensor<1xi8>) -> tensor<3x5xf32>
  %quadratic = tosa.mul %square, %half, %shift : (tensor<3x5xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<3x5xf32>
  %excess = tosa.sub %size, %one : (tensor<3x5xf32>, tensor<1x1xf32>) -> tensor<3x5xf32>
  %linear = tosa.mul %excess, %delta, %shift : (tensor<3x5xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<3x5xf32>
  %large = tosa.greater %size, %delta : (tensor<3x5xf32>, tensor<1x1xf32>) -> tensor<3x5xi1>
  %losses = tosa.select %large, %linear, %quadratic : (tensor<3x5xi1>, tensor<3x5xf32>, tensor<3x5xf32>) -> tensor<3x5xf32>
  %result = tosa.reduce_sum %losses {axis = 1 : i32} : (tensor<3x5xf32>) -> tensor<3x1xf32>
  return %result : tensor<3x1xf32>
}
