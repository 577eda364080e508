// Mixes two signed 8-bit samples: their saturated sum and their average rounded down.
func.func @saturating_mix(%a: i8, %b: i8) -> (i8, i8) {
  %cm128_i32 = arith.constant -128 : i32
  %c127_i32 = arith.constant 127 : i32
  %c1_i8 = arith.constant 1 : i8
  %a_wide = arith.extsi %a : i8 to i32
  %b_wide = arith.extsi %b : i8 to i32
  %sum = arith.addi %a_wide, %b_wide : i32
  %too_low = arith.cmpi slt, %sum, %cm128_i32 : i32
  %floor = arith.select %too_low, %cm128_i32, %sum : i32
  %clamped = arith.minsi %floor, %c127_i32 : i32
  %saturated = arith.trunci %clamped : i32 to i8
  %common = arith.andi %a, %b : i8
  %different = arith.xori %a, %b : i8
  %half_different = arith.shrsi %different, %c1_i8 : i8
  %average = arith.addi %common, %half_different : i8
  return %saturated, %average : i8, i8
}
