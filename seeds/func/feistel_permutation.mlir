// A four-round Feistel permutation of 16-bit words.
func.func private @scramble(%half: i8, %key: i8) -> i8 {
  %c29_i8 = arith.constant 29 : i8
  %c3_i8 = arith.constant 3 : i8
  %c5_i8 = arith.constant 5 : i8
  %keyed = arith.xori %half, %key : i8
  %spread = arith.muli %keyed, %c29_i8 : i8
  %high = arith.shli %spread, %c3_i8 : i8
  %low = arith.shrui %spread, %c5_i8 : i8
  %rotated = arith.ori %high, %low : i8
  %mixed = arith.addi %rotated, %half : i8
  return %mixed : i8
}

func.func private @feistel_round(%left: i8, %right: i8, %key: i8) -> (i8, i8) {
  %noise = call @scramble(%right, %key) : (i8, i8) -> i8
  %mixed = arith.xori %left, %noise : i8
  return %right, %mixed : i8, i8
}

func.func @feistel_permutation(%block: i16) -> i16 {
  %c8_i16 = arith.constant 8 : i16
  %c58_i8 = arith.constant 58 : i8
  %cm91_i8 = arith.constant -91 : i8
  %c17_i8 = arith.constant 17 : i8
  %c108_i8 = arith.constant 108 : i8
  %moved = arith.shrsi %block, %c8_i16 : i16
  %l0 = arith.trunci %moved : i16 to i8
  %r0 = arith.trunci %block : i16 to i8
  %l1, %r1 = call @feistel_round(%l0, %r0, %c58_i8) : (i8, i8, i8) -> (i8, i8)
  %l2, %r2 = call @feistel_round(%l1, %r1, %cm91_i8) : (i8, i8, i8) -> (i8, i8)
  %l3, %r3 = call @feistel_round(%l2, %r2, %c17_i8) : (i8, i8, i8) -> (i8, i8)
  %l4, %r4 = call @feistel_round(%l3, %r3, %c108_i8) : (i8, i8, i8) -> (i8, i8)
  %back_right, %back_left = call @feistel_round(%r4, %l4, %c108_i8) : (i8, i8, i8) -> (i8, i8)
  %undone = arith.cmpi eq, %back_left, %l3 : i8
  cf.assert %undone, "check failed"
  %left_wide = arith.extsi %l4 : i8 to i16
  %right_wide = arith.extui %r4 : i8 to i16
  %high = arith.shli %left_wide, %c8_i16 : i16
  %result = arith.ori %high, %right_wide : i16
  return %result : i16
}
