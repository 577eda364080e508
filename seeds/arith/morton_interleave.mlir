// Interleaves the bits of two bytes into a Z-order code, spreading both in one 32-bit word.
func.func @morton_interleave(%x: i8, %y: i8) -> i16 {
  %c16_i32 = arith.constant 16 : i32
  %c4_i32 = arith.constant 4 : i32
  %c0x0F0F0F0F_i32 = arith.constant 0x0F0F0F0F : i32
  %c2_i32 = arith.constant 2 : i32
  %c0x33333333_i32 = arith.constant 0x33333333 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0x55555555_i32 = arith.constant 0x55555555 : i32
  %c15_i32 = arith.constant 15 : i32
  %x_wide = arith.extui %x : i8 to i32
  %y_wide = arith.extui %y : i8 to i32
  %y_high = arith.shli %y_wide, %c16_i32 : i32
  %both = arith.ori %x_wide, %y_high : i32
  %by_four = arith.shli %both, %c4_i32 : i32
  %nibble_mix = arith.ori %both, %by_four : i32
  %nibbles = arith.andi %nibble_mix, %c0x0F0F0F0F_i32 : i32
  %by_two = arith.shli %nibbles, %c2_i32 : i32
  %pair_mix = arith.xori %nibbles, %by_two : i32
  %pairs = arith.andi %pair_mix, %c0x33333333_i32 : i32
  %by_one = arith.shli %pairs, %c1_i32 : i32
  %bit_mix = arith.ori %pairs, %by_one : i32
  %bits = arith.andi %bit_mix, %c0x55555555_i32 : i32
  %odd_bits = arith.shrsi %bits, %c15_i32 : i32
  %merged = arith.addi %bits, %odd_bits : i32
  %code = arith.trunci %merged : i32 to i16
  return %code : i16
}
