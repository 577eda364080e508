// Zigzag-encodes a signed 16-bit number and packs it as a base-128 varint, with its byte count.
func.func @zigzag_varint(%number: i16) -> (i32, i32) {
  %c1_i16 = arith.constant 1 : i16
  %c15_i16 = arith.constant 15 : i16
  %c127_i32 = arith.constant 127 : i32
  %c7_i32 = arith.constant 7 : i32
  %c128_i32 = arith.constant 128 : i32
  %c16384_i32 = arith.constant 16384 : i32
  %c0_i32 = arith.constant 0 : i32
  %c8_i32 = arith.constant 8 : i32
  %c16_i32 = arith.constant 16 : i32
  %c1_i32 = arith.constant 1 : i32
  %doubled = arith.shli %number, %c1_i16 : i16
  %sign = arith.shrsi %number, %c15_i16 : i16
  %zigzag = arith.xori %doubled, %sign : i16
  %value = arith.extui %zigzag : i16 to i32
  %first = arith.andi %value, %c127_i32 : i32
  %rest = arith.shrsi %value, %c7_i32 : i32
  %second = arith.remsi %rest, %c128_i32 : i32
  %third = arith.divui %value, %c16384_i32 : i32
  %needs_two = arith.cmpi sgt, %value, %c127_i32 : i32
  %needs_three = arith.cmpi uge, %rest, %c128_i32 : i32
  %first_flag = arith.select %needs_two, %c128_i32, %c0_i32 : i32
  %second_flag = arith.select %needs_three, %c128_i32, %c0_i32 : i32
  %first_byte = arith.ori %first, %first_flag : i32
  %second_byte = arith.addi %second, %second_flag : i32
  %second_field = arith.shli %second_byte, %c8_i32 : i32
  %third_field = arith.shli %third, %c16_i32 : i32
  %low = arith.ori %first_byte, %second_field : i32
  %packed = arith.ori %low, %third_field : i32
  %one_more = arith.extui %needs_two : i1 to i32
  %another = arith.extui %needs_three : i1 to i32
  %extra = arith.addi %one_more, %another : i32
  %length = arith.addi %extra, %c1_i32 : i32
  return %packed, %length : i32, i32
}
