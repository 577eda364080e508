// Rotates an ASCII letter by a signed key, keeping its case and leaving other bytes alone.
func.func @caesar_cipher(%char: i8, %key: i8) -> i8 {
  %c32_i32 = arith.constant 32 : i32
  %c97_i32 = arith.constant 97 : i32
  %c26_i32 = arith.constant 26 : i32
  %c65_i32 = arith.constant 65 : i32
  %code = arith.extui %char : i8 to i32
  %lower = arith.ori %code, %c32_i32 : i32
  %letter = arith.subi %lower, %c97_i32 : i32
  %is_letter = arith.cmpi ult, %letter, %c26_i32 : i32
  %amount = arith.extsi %key : i8 to i32
  %signed_shift = arith.remsi %amount, %c26_i32 : i32
  %shift = arith.addi %signed_shift, %c26_i32 : i32
  %moved = arith.addi %letter, %shift : i32
  %wrapped = arith.remsi %moved, %c26_i32 : i32
  %case_bit = arith.andi %code, %c32_i32 : i32
  %upper = arith.addi %wrapped, %c65_i32 : i32
  %cased = arith.ori %upper, %case_bit : i32
  %narrow = arith.trunci %cased : i32 to i8
  %result = arith.select %is_letter, %narrow, %char : i8
  return %result : i8
}
