func.func @main(%front: tensor<2x3xi16>, %back: tensor<2x3xi16>, %weight: tensor<2x3xi16>) -> tensor<2x3xi16> {
  %zero = stablehlo.constant dense<0> : tensor<2x3xi16>
  %bits = stablehlo.constant dense<4> : tensor<2x3xi16>
  %full = stablehlo.constant dense<16> : tensor<2x3xi16>
  %floored = stablehlo.maximum %weight, %zero : tensor<2x3xi16>
  %share = stablehlo.minimum %floored, %full : tensor<2x3xi16>
  %rest = stablehlo.subtract %full, %share : tensor<2x3xi16>
  %near = stablehlo.multiply %front, %share : tensor<2x3xi16>
  %far = stablehlo.multiply %back, %rest : tensor<2x3xi16>
  %sum = stablehlo.add %near, %far : tensor<2x3xi16>
  %mixed = stablehlo.shift_right_arithmetic %sum, %bits : tensor<2x3xi16>
  return %mixed : tensor<2x3xi16>
}
