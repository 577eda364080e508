// The base-2 logarithm in Q8 of an unsigned 16-bit number plus one, with a parabolic correction.
func.func @log2_fixed(%x: i16) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c31_i32 = arith.constant 31 : i32
  %c23_i32 = arith.constant 23 : i32
  %c255_i32 = arith.constant 255 : i32
  %c256_i32 = arith.constant 256 : i32
  %c739_i32 = arith.constant 739 : i32
  %c8_i32 = arith.constant 8 : i32
  %wide = arith.extui %x : i16 to i32
  %value = arith.addi %wide, %c1_i32 : i32
  %zeros = math.ctlz %value : i32
  %whole = arith.subi %c31_i32, %zeros : i32
  %normalised = arith.shli %value, %zeros : i32
  %moved = arith.shrui %normalised, %c23_i32 : i32
  %fraction = arith.andi %moved, %c255_i32 : i32
  %rest = arith.subi %c256_i32, %fraction : i32
  %arch = arith.muli %fraction, %rest : i32
  %correction = arith.divsi %arch, %c739_i32 : i32
  %refined = arith.addi %fraction, %correction : i32
  %whole_field = arith.shli %whole, %c8_i32 : i32
  %result = arith.addi %whole_field, %refined : i32
  return %result : i32
}
