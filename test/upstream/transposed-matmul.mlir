module {
  func.func @gram_matrix(%arg0: tensor<4x2xi32>, %arg1: tensor<4x4xi32>, %arg2: tensor<2x4xi32>) -> tensor<4x4xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : tensor<4x2xi32>, tensor<4x2xi32>) outs(%arg1 : tensor<4x4xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = arith.muli %in, %in_0 : i32
      %2 = arith.addi %out, %1 : i32
      linalg.yield %2 : i32
    } -> tensor<4x4xi32>
    return %0 : tensor<4x4xi32>
  }
}
