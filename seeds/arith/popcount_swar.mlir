// Counts the set bits of a 16-bit word by adding ever wider fields.
func.func @popcount_swar(%x: i16) -> i16 {
  %c1_i16 = arith.constant 1 : i16
  %c0x5555_i16 = arith.constant 0x5555 : i16
  %c0x3333_i16 = arith.constant 0x3333 : i16
  %c2_i16 = arith.constant 2 : i16
  %c4_i16 = arith.constant 4 : i16
  %c0x0F0F_i16 = arith.constant 0x0F0F : i16
  %c8_i16 = arith.constant 8 : i16
  %c31_i16 = arith.constant 31 : i16
  %c16_i16 = arith.constant 16 : i16
  %shifted = arith.shrui %x, %c1_i16 : i16
  %odd_bits = arith.andi %shifted, %c0x5555_i16 : i16
  %pairs = arith.subi %x, %odd_bits : i16
  %low_pairs = arith.andi %pairs, %c0x3333_i16 : i16
  %moved_pairs = arith.shrui %pairs, %c2_i16 : i16
  %high_pairs = arith.andi %moved_pairs, %c0x3333_i16 : i16
  %nibbles = arith.addi %low_pairs, %high_pairs : i16
  %moved_nibbles = arith.shrui %nibbles, %c4_i16 : i16
  %nibble_sums = arith.addi %nibbles, %moved_nibbles : i16
  %bytes = arith.andi %nibble_sums, %c0x0F0F_i16 : i16
  %high_byte = arith.shrui %bytes, %c8_i16 : i16
  %total = arith.addi %bytes, %high_byte : i16
  %count = arith.andi %total, %c31_i16 : i16
  %bounded = arith.cmpi ule, %count, %c16_i16 : i16
  cf.assert %bounded, "check failed"
  return %count : i16
}
