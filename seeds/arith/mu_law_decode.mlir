// Decodes a G.711 mu-law byte to a 16-bit sample.
func.func @mu_law_decode(%code: i8) -> i16 {
  %c255_i32 = arith.constant 255 : i32
  %c15_i32 = arith.constant 15 : i32
  %c4_i32 = arith.constant 4 : i32
  %c7_i32 = arith.constant 7 : i32
  %c8_i32 = arith.constant 8 : i32
  %c132_i32 = arith.constant 132 : i32
  %c128_i32 = arith.constant 128 : i32
  %c0_i32 = arith.constant 0 : i32
  %wide = arith.extsi %code : i8 to i32
  %inverted = arith.xori %wide, %c255_i32 : i32
  %mantissa = arith.andi %inverted, %c15_i32 : i32
  %moved = arith.shrsi %inverted, %c4_i32 : i32
  %exponent = arith.andi %moved, %c7_i32 : i32
  %spread = arith.muli %mantissa, %c8_i32 : i32
  %biased = arith.addi %spread, %c132_i32 : i32
  %scaled = arith.shli %biased, %exponent : i32
  %magnitude = arith.subi %scaled, %c132_i32 : i32
  %sign = arith.andi %inverted, %c128_i32 : i32
  %negative = arith.cmpi ne, %sign, %c0_i32 : i32
  %negated = arith.subi %c0_i32, %magnitude : i32
  %signed = arith.select %negative, %negated, %magnitude : i32
  %sample = arith.trunci %signed : i32 to i16
  return %sample : i16
}
