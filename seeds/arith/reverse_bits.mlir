// Reverses the bits of a 16-bit word by swapping ever wider fields.
func.func @reverse_bits(%x: i16) -> i16 {
  %c1_i16 = arith.constant 1 : i16
  %c0x5555_i16 = arith.constant 0x5555 : i16
  %c2_i16 = arith.constant 2 : i16
  %c0x3333_i16 = arith.constant 0x3333 : i16
  %c4_i16 = arith.constant 4 : i16
  %c0x0F0F_i16 = arith.constant 0x0F0F : i16
  %c16_i16 = arith.constant 16 : i16
  %c8_i16 = arith.constant 8 : i16
  %odd = arith.shrui %x, %c1_i16 : i16
  %odd_bits = arith.andi %odd, %c0x5555_i16 : i16
  %even_bits = arith.andi %x, %c0x5555_i16 : i16
  %even = arith.shli %even_bits, %c1_i16 : i16
  %bits = arith.ori %odd_bits, %even : i16
  %down_two = arith.shrsi %bits, %c2_i16 : i16
  %high_pairs = arith.andi %down_two, %c0x3333_i16 : i16
  %low_pairs = arith.andi %bits, %c0x3333_i16 : i16
  %up_two = arith.shli %low_pairs, %c2_i16 : i16
  %pairs = arith.xori %high_pairs, %up_two : i16
  %down_four = arith.shrui %pairs, %c4_i16 : i16
  %high_nibbles = arith.andi %down_four, %c0x0F0F_i16 : i16
  %low_nibbles = arith.andi %pairs, %c0x0F0F_i16 : i16
  %up_four = arith.muli %low_nibbles, %c16_i16 : i16
  %nibbles = arith.addi %high_nibbles, %up_four : i16
  %high_byte = arith.shrui %nibbles, %c8_i16 : i16
  %low_byte = arith.shli %nibbles, %c8_i16 : i16
  %reversed = arith.ori %high_byte, %low_byte : i16
  return %reversed : i16
}
