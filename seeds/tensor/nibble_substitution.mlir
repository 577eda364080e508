// One round of a toy cipher on a byte: both nibbles through an S-box, then a key chosen by the low bits.
func.func @nibble_substitution(%byte: i8, %keys: tensor<8xi8>) -> i8 {
  %sbox = arith.constant dense<[6, 11, 0, 13, 3, 14, 9, 4, 15, 2, 12, 7, 10, 1, 8, 5]> : tensor<16xi8>
  %c15_i32 = arith.constant 15 : i32
  %c4_i32 = arith.constant 4 : i32
  %c3_i32 = arith.constant 3 : i32
  %c4_i8 = arith.constant 4 : i8
  %wide = arith.extui %byte : i8 to i32
  %low = arith.andi %wide, %c15_i32 : i32
  %shifted = arith.shrui %wide, %c4_i32 : i32
  %high = arith.andi %shifted, %c15_i32 : i32
  %low_at = arith.index_cast %low : i32 to index
  %high_at = arith.index_cast %high : i32 to index
  %low_image = tensor.extract %sbox[%low_at] : tensor<16xi8>
  %high_image = tensor.extract %sbox[%high_at] : tensor<16xi8>
  %raised = arith.shli %low_image, %c4_i8 : i8
  %swapped = arith.ori %raised, %high_image : i8
  %round = arith.andi %wide, %c3_i32 : i32
  %round_at = arith.index_cast %round : i32 to index
  %key = tensor.extract %keys[%round_at] : tensor<8xi8>
  %cipher = arith.xori %swapped, %key : i8
  return %cipher : i8
}
