// Splits an unsigned 16-bit count of seconds into hours, minutes and seconds, six bits each.
func.func @seconds_to_clock(%time: i16) -> i32 {
  %c60_i32 = arith.constant 60 : i32
  %c12_i32 = arith.constant 12 : i32
  %c6_i32 = arith.constant 6 : i32
  %total = arith.extui %time : i16 to i32
  %seconds = arith.remui %total, %c60_i32 : i32
  %all_minutes = arith.divui %total, %c60_i32 : i32
  %minutes = arith.remsi %all_minutes, %c60_i32 : i32
  %hours = arith.divsi %all_minutes, %c60_i32 : i32
  %hour_field = arith.shli %hours, %c12_i32 : i32
  %minute_field = arith.shli %minutes, %c6_i32 : i32
  %upper = arith.ori %hour_field, %minute_field : i32
  %packed = arith.addi %upper, %seconds : i32
  return %packed : i32
}
