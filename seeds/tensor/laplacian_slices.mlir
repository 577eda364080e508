// The five-point Laplacian of a zero-padded grid, from shifted slices.
func.func @laplacian_slices(%grid: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %zero = arith.constant 0.0 : f32
  %four_splat = arith.constant dense<4.0> : tensor<4x4xf32>
  %padded = tensor.pad %grid low[1, 1] high[1, 1] {
  ^bb0(%pi: index, %pj: index):
    tensor.yield %zero : f32
  } : tensor<4x4xf32> to tensor<6x6xf32>
  %north = tensor.extract_slice %padded[0, 1] [4, 4] [1, 1] : tensor<6x6xf32> to tensor<4x4xf32>
  %south = tensor.extract_slice %padded[2, 1] [4, 4] [1, 1] : tensor<6x6xf32> to tensor<4x4xf32>
  %west = tensor.extract_slice %padded[1, 0] [4, 4] [1, 1] : tensor<6x6xf32> to tensor<4x4xf32>
  %east = tensor.extract_slice %padded[1, 2] [4, 4] [1, 1] : tensor<6x6xf32> to tensor<4x4xf32>
  %vertical = arith.addf %north, %south : tensor<4x4xf32>
  %horizontal = arith.addf %west, %east : tensor<4x4xf32>
  %around = arith.addf %vertical, %horizontal : tensor<4x4xf32>
  %centre = arith.mulf %grid, %four_splat : tensor<4x4xf32>
  %result = arith.subf %around, %centre : tensor<4x4xf32>
  return %result : tensor<4x4xf32>
}
