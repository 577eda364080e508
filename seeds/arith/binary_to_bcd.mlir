// Converts an unsigned 16-bit number to five packed decimal digits and also sums the digits.
func.func @binary_to_bcd(%number: i16) -> (i32, i32) {
  %c10_i32 = arith.constant 10 : i32
  %c100_i32 = arith.constant 100 : i32
  %c4_i32 = arith.constant 4 : i32
  %c256_i32 = arith.constant 256 : i32
  %c12_i32 = arith.constant 12 : i32
  %c16_i32 = arith.constant 16 : i32
  %c9_i32 = arith.constant 9 : i32
  %c0_i32 = arith.constant 0 : i32
  %n = arith.extui %number : i16 to i32
  %ones = arith.remui %n, %c10_i32 : i32
  %by_ten = arith.divui %n, %c10_i32 : i32
  %tens = arith.remsi %by_ten, %c10_i32 : i32
  %by_hundred = arith.divsi %n, %c100_i32 : i32
  %hundreds = arith.remui %by_hundred, %c10_i32 : i32
  %by_thousand = arith.divui %by_hundred, %c10_i32 : i32
  %thousands = arith.remui %by_thousand, %c10_i32 : i32
  %myriads = arith.divsi %by_thousand, %c10_i32 : i32
  %tens_field = arith.shli %tens, %c4_i32 : i32
  %hundreds_field = arith.muli %hundreds, %c256_i32 : i32
  %thousands_field = arith.shli %thousands, %c12_i32 : i32
  %myriads_field = arith.shli %myriads, %c16_i32 : i32
  %two_digits = arith.ori %tens_field, %ones : i32
  %three_digits = arith.addi %hundreds_field, %two_digits : i32
  %four_digits = arith.xori %thousands_field, %three_digits : i32
  %packed = arith.ori %myriads_field, %four_digits : i32
  %low_sum = arith.addi %ones, %tens : i32
  %middle_sum = arith.addi %hundreds, %thousands : i32
  %partial = arith.addi %low_sum, %middle_sum : i32
  %digit_sum = arith.addi %partial, %myriads : i32
  %gap = arith.subi %n, %digit_sum : i32
  %nines = arith.remsi %gap, %c9_i32 : i32
  %divisible = arith.cmpi eq, %nines, %c0_i32 : i32
  cf.assert %divisible, "check failed"
  return %packed, %digit_sum : i32, i32
}
