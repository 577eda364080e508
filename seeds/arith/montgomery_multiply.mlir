// The Montgomery product a * b / 65536 modulo 3329, in the range 0 to 3328.
func.func @montgomery_multiply(%a: i16, %b: i16) -> i32 {
  %c3329_i32 = arith.constant 3329 : i32
  %cm3327_i16 = arith.constant -3327 : i16
  %c65535_i32 = arith.constant 65535 : i32
  %c0_i32 = arith.constant 0 : i32
  %c16_i32 = arith.constant 16 : i32
  %c31_i32 = arith.constant 31 : i32
  %a_wide = arith.extsi %a : i16 to i32
  %b_wide = arith.extsi %b : i16 to i32
  %b_reduced = arith.remsi %b_wide, %c3329_i32 : i32
  %product = arith.muli %a_wide, %b_reduced : i32
  %low = arith.trunci %product : i32 to i16
  %factor = arith.muli %low, %cm3327_i16 : i16
  %factor_wide = arith.extsi %factor : i16 to i32
  %multiple = arith.muli %factor_wide, %c3329_i32 : i32
  %difference = arith.subi %product, %multiple : i32
  %tail = arith.andi %difference, %c65535_i32 : i32
  %exact = arith.cmpi eq, %tail, %c0_i32 : i32
  cf.assert %exact, "check failed"
  %reduced = arith.shrsi %difference, %c16_i32 : i32
  %sign = arith.shrsi %reduced, %c31_i32 : i32
  %lift = arith.andi %sign, %c3329_i32 : i32
  %result = arith.addi %reduced, %lift : i32
  return %result : i32
}
