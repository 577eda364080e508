// Bhaskara's rational sine of a signed angle in degrees, scaled by 4096.
func.func @bhaskara_sine(%degrees: i16) -> i32 {
  %c360_i32 = arith.constant 360 : i32
  %c180_i32 = arith.constant 180 : i32
  %c16384_i32 = arith.constant 16384 : i32
  %c40500_i32 = arith.constant 40500 : i32
  %c4096_i32 = arith.constant 4096 : i32
  %c0_i32 = arith.constant 0 : i32
  %angle = arith.extsi %degrees : i16 to i32
  %signed_turn = arith.remsi %angle, %c360_i32 : i32
  %lifted = arith.addi %signed_turn, %c360_i32 : i32
  %turn = arith.remsi %lifted, %c360_i32 : i32
  %lower_half = arith.cmpi sge, %turn, %c180_i32 : i32
  %phase = arith.remui %turn, %c180_i32 : i32
  %rest = arith.subi %c180_i32, %phase : i32
  %arch = arith.muli %phase, %rest : i32
  %numerator = arith.muli %arch, %c16384_i32 : i32
  %denominator = arith.subi %c40500_i32, %arch : i32
  %size = arith.divsi %numerator, %denominator : i32
  %capped = arith.minsi %size, %c4096_i32 : i32
  %negated = arith.subi %c0_i32, %capped : i32
  %sine = arith.select %lower_half, %negated, %capped : i32
  return %sine : i32
}
