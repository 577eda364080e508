// Unpacks two 4-bit weights (offset by 8) from each byte and multiplies the matrix by a vector.
func.func @int4_weight_matvec(%packed: tensor<5x3xi8>, %x: tensor<6xi32>) -> tensor<5xi32> {
  %c4_i32 = arith.constant 4 : i32
  %c15_i32 = arith.constant 15 : i32
  %c8_i32 = arith.constant 8 : i32
  %c0_i32 = arith.constant 0 : i32
  %unpacked_init = tensor.empty() : tensor<5x3x2xi32>
  %unpacked = linalg.generic {
      indexing_maps = [affine_map<(i, j, h) -> (i, j)>, affine_map<(i, j, h) -> (i, j, h)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%packed : tensor<5x3xi8>) outs(%unpacked_init : tensor<5x3x2xi32>) {
  ^bb0(%byte: i8, %out: i32):
    %h = linalg.index 2 : index
    %which = arith.index_cast %h : index to i32
    %shift = arith.muli %which, %c4_i32 : i32
    %wide = arith.extsi %byte : i8 to i32
    %moved = arith.shrsi %wide, %shift : i32
    %nibble = arith.andi %moved, %c15_i32 : i32
    %weight = arith.subi %nibble, %c8_i32 : i32
    linalg.yield %weight : i32
  } -> tensor<5x3x2xi32>
  %weights = tensor.collapse_shape %unpacked [[0], [1, 2]] : tensor<5x3x2xi32> into tensor<5x6xi32>
  %zeros_empty = tensor.empty() : tensor<5xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<5xi32>) -> tensor<5xi32>
  %result = linalg.matvec ins(%weights, %x : tensor<5x6xi32>, tensor<6xi32>) outs(%zeros : tensor<5xi32>) -> tensor<5xi32>
  return %result : tensor<5xi32>
}
