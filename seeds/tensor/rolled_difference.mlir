// Rotates the rows of a matrix by two, by slicing and joining, and mixes in its transpose.
func.func @rolled_difference(%x: tensor<5x5xi32>) -> tensor<5x5xi32> {
  %c7_i32 = arith.constant 7 : i32
  %head = tensor.extract_slice %x[0, 0] [3, 5] [1, 1] : tensor<5x5xi32> to tensor<3x5xi32>
  %tail = tensor.extract_slice %x[3, 0] [2, 5] [1, 1] : tensor<5x5xi32> to tensor<2x5xi32>
  %rolled = tensor.concat dim(0) %tail, %head : (tensor<2x5xi32>, tensor<3x5xi32>) -> tensor<5x5xi32>
  %flipped_init = tensor.empty() : tensor<5x5xi32>
  %flipped = linalg.transpose ins(%x : tensor<5x5xi32>) outs(%flipped_init : tensor<5x5xi32>) permutation = [1, 0]
  %symmetric = arith.addi %x, %flipped : tensor<5x5xi32>
  %difference = arith.subi %rolled, %symmetric : tensor<5x5xi32>
  %padded = tensor.pad %difference low[1, 1] high[1, 1] {
  ^bb0(%pi: index, %pj: index):
    tensor.yield %c7_i32 : i32
  } : tensor<5x5xi32> to tensor<7x7xi32>
  %inner = tensor.extract_slice %padded[1, 2] [5, 5] [1, 1] : tensor<7x7xi32> to tensor<5x5xi32>
  return %inner : tensor<5x5xi32>
}
