// Writes a key into a ring of six rows at a position, and scores a query against every row.
func.func @kv_cache_update(%cache: tensor<6x4xf32>, %key: tensor<1x4xf32>, %query: tensor<4xf32>, %position: i8) -> (tensor<6x4xf32>, tensor<6xf32>) {
  %c6_i32 = arith.constant 6 : i32
  %zero = arith.constant 0.0 : f32
  %half_splat = arith.constant dense<0.5> : tensor<6xf32>
  %wide = arith.extui %position : i8 to i32
  %wrapped = arith.remsi %wide, %c6_i32 : i32
  %slot = arith.index_cast %wrapped : i32 to index
  %updated = tensor.insert_slice %key into %cache[%slot, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<6x4xf32>
  %zeros_empty = tensor.empty() : tensor<6xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%zeros_empty : tensor<6xf32>) -> tensor<6xf32>
  %dots = linalg.matvec ins(%updated, %query : tensor<6x4xf32>, tensor<4xf32>) outs(%zeros : tensor<6xf32>) -> tensor<6xf32>
  %scores = arith.mulf %dots, %half_splat : tensor<6xf32>
  return %updated, %scores : tensor<6x4xf32>, tensor<6xf32>
}
