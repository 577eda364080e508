// Adds two unsigned 8-bit floats (four exponent bits, four fraction bits, no specials),
// rounding to nearest even and saturating.
func.func private @unpack(%code: i32) -> (i32, i32) {
  %c4_i32 = arith.constant 4 : i32
  %c15_i32 = arith.constant 15 : i32
  %c0_i32 = arith.constant 0 : i32
  %c16_i32 = arith.constant 16 : i32
  %c1_i32 = arith.constant 1 : i32
  %c3_i32 = arith.constant 3 : i32
  %exponent = arith.shrui %code, %c4_i32 : i32
  %fraction = arith.andi %code, %c15_i32 : i32
  %is_normal = arith.cmpi ne, %exponent, %c0_i32 : i32
  %scale, %significand = scf.if %is_normal -> (i32, i32) {
    %with_one = arith.ori %fraction, %c16_i32 : i32
    scf.yield %exponent, %with_one : i32, i32
  } else {
    scf.yield %c1_i32, %fraction : i32, i32
  }
  %guarded = arith.shli %significand, %c3_i32 : i32
  return %scale, %guarded : i32, i32
}

func.func private @shift_sticky(%value: i32, %amount: i32) -> i32 {
  %c15_i32 = arith.constant 15 : i32
  %count = arith.minui %amount, %c15_i32 : i32
  %kept = arith.shrui %value, %count : i32
  %restored = arith.shli %kept, %count : i32
  %inexact = arith.cmpi ne, %restored, %value : i32
  %sticky = arith.extui %inexact : i1 to i32
  %result = arith.ori %kept, %sticky : i32
  return %result : i32
}

func.func @soft_float_add(%a: i8, %b: i8) -> i8 {
  %c256_i32 = arith.constant 256 : i32
  %c1_i32 = arith.constant 1 : i32
  %c7_i32 = arith.constant 7 : i32
  %c8_i32 = arith.constant 8 : i32
  %c4_i32 = arith.constant 4 : i32
  %c16_i32 = arith.constant 16 : i32
  %c255_i32 = arith.constant 255 : i32
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %larger = arith.maxsi %x, %y : i32
  %smaller = arith.minsi %x, %y : i32
  %big_scale, %big = call @unpack(%larger) : (i32) -> (i32, i32)
  %small_scale, %small = call @unpack(%smaller) : (i32) -> (i32, i32)
  %gap = arith.subi %big_scale, %small_scale : i32
  %aligned = call @shift_sticky(%small, %gap) : (i32, i32) -> i32
  %sum = arith.addi %big, %aligned : i32
  %carried = arith.cmpi sge, %sum, %c256_i32 : i32
  %scale, %normalised = scf.if %carried -> (i32, i32) {
    %halved = func.call @shift_sticky(%sum, %c1_i32) : (i32, i32) -> i32
    %raised = arith.addi %big_scale, %c1_i32 : i32
    scf.yield %raised, %halved : i32, i32
  } else {
    scf.yield %big_scale, %sum : i32, i32
  }
  %guard = arith.andi %normalised, %c7_i32 : i32
  %truncated = arith.divsi %normalised, %c8_i32 : i32
  %odd = arith.andi %truncated, %c1_i32 : i32
  %pull = arith.addi %guard, %odd : i32
  %round_up = arith.cmpi sgt, %pull, %c4_i32 : i32
  %increment = arith.extui %round_up : i1 to i32
  %rounded = arith.addi %truncated, %increment : i32
  %base = arith.subi %scale, %c1_i32 : i32
  %field = arith.muli %base, %c16_i32 : i32
  %code = arith.addi %field, %rounded : i32
  %saturated = arith.minsi %code, %c255_i32 : i32
  %monotone = arith.cmpi sge, %saturated, %larger : i32
  cf.assert %monotone, "check failed"
  %result = arith.trunci %saturated : i32 to i8
  return %result : i8
}
