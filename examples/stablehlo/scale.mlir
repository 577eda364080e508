func.func @main(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %three = stablehlo.constant dense<3> : tensor<4xi32>
  %sum = stablehlo.add %a, %b : tensor<4xi32>
  %scaled = stablehlo.multiply %sum, %three : tensor<4xi32>
  return %scaled : tensor<4xi32>
}
