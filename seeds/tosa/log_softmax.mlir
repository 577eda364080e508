// The logarithm of the softmax of each row, at temperature 2.
func.func @log_softmax(%logits: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %coolness = "tosa.const"() <{values = dense<0.5> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %scaled = tosa.mul %logits, %coolness, %shift : (tensor<4x4xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<4x4xf32>
  %peaks = tosa.reduce_max %scaled {axis = 1 : i32} : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %shifted = tosa.sub %scaled, %peaks : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  %exps = tosa.exp %shifted : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %totals = tosa.reduce_sum %exps {axis = 1 : i32} : (tensor<4x4xf32>) -> tensor<4x1xf32>
  %logs = tosa.log %totals : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %result = tosa.sub %shifted, %logs : (tensor<4x4xf32>, tensor<4x1xf32>) -> tensor<4x4xf32>
  return %result : tensor<4x4xf32>
}
