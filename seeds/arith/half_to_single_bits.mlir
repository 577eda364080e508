// The f32 bit pattern of an f16 bit pattern, with subnormals flushed to zero.
func.func @half_to_single_bits(%bits: i16) -> i32 {
  %c0x8000_i32 = arith.constant 0x8000 : i32
  %c16_i32 = arith.constant 16 : i32
  %c10_i32 = arith.constant 10 : i32
  %c31_i32 = arith.constant 31 : i32
  %c1023_i32 = arith.constant 1023 : i32
  %c13_i32 = arith.constant 13 : i32
  %c112_i32 = arith.constant 112 : i32
  %c255_i32 = arith.constant 255 : i32
  %c23_i32 = arith.constant 23 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %wide = arith.extui %bits : i16 to i32
  %sign_bit = arith.andi %wide, %c0x8000_i32 : i32
  %sign = arith.shli %sign_bit, %c16_i32 : i32
  %moved = arith.shrsi %wide, %c10_i32 : i32
  %exponent = arith.andi %moved, %c31_i32 : i32
  %fraction = arith.andi %wide, %c1023_i32 : i32
  %wide_fraction = arith.shli %fraction, %c13_i32 : i32
  %rebiased = arith.addi %exponent, %c112_i32 : i32
  %special = arith.cmpi sge, %exponent, %c31_i32 : i32
  %new_exponent = arith.select %special, %c255_i32, %rebiased : i32
  %exponent_field = arith.shli %new_exponent, %c23_i32 : i32
  %magnitude = arith.ori %exponent_field, %wide_fraction : i32
  %tiny = arith.cmpi ult, %exponent, %c1_i32 : i32
  %flushed = arith.select %tiny, %c0_i32, %magnitude : i32
  %result = arith.addi %sign, %flushed : i32
  return %result : i32
}
