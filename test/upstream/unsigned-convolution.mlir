module {
  func.func @sobel_edges(%image: tensor<5x6xi8>, %zeros: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %kernel = arith.constant dense<[[-1, 0], [1, -2]]> : tensor<2x2xi32>
    %gx = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0 + d2, d1 + d3)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%image, %kernel : tensor<5x6xi8>, tensor<2x2xi32>) outs(%zeros : tensor<2x2xi32>) {
    ^bb0(%pixel: i8, %tap: i32, %acc: i32):
      %wide = arith.extui %pixel : i8 to i32
      %term = arith.muli %wide, %tap : i32
      %sum = arith.addi %acc, %term : i32
      linalg.yield %sum : i32
    } -> tensor<2x2xi32>
    return %gx : tensor<2x2xi32>
  }
}
