// Encodes a 16-bit code point as UTF-8, first byte highest. Surrogates become U+FFFD.
func.func @utf8_encode(%unit: i16) -> (i32, i32) {
  %c128_i32 = arith.constant 128 : i32
  %c1_i32 = arith.constant 1 : i32
  %c2048_i32 = arith.constant 2048 : i32
  %c6_i32 = arith.constant 6 : i32
  %c192_i32 = arith.constant 192 : i32
  %c63_i32 = arith.constant 63 : i32
  %c8_i32 = arith.constant 8 : i32
  %c2_i32 = arith.constant 2 : i32
  %c0xF800_i32 = arith.constant 0xF800 : i32
  %c0xD800_i32 = arith.constant 0xD800 : i32
  %c0xFFFD_i32 = arith.constant 0xFFFD : i32
  %c4096_i32 = arith.constant 4096 : i32
  %c64_i32 = arith.constant 64 : i32
  %c16_i32 = arith.constant 16 : i32
  %c256_i32 = arith.constant 256 : i32
  %c0xE08080_i32 = arith.constant 0xE08080 : i32
  %c3_i32 = arith.constant 3 : i32
  %point = arith.extui %unit : i16 to i32
  %is_ascii = arith.cmpi slt, %point, %c128_i32 : i32
  cf.cond_br %is_ascii, ^done(%point, %c1_i32 : i32, i32), ^multibyte
^multibyte:
  %is_short = arith.cmpi ult, %point, %c2048_i32 : i32
  cf.cond_br %is_short, ^two_bytes, ^check
^two_bytes:
  %lead_bits = arith.shrsi %point, %c6_i32 : i32
  %lead = arith.ori %lead_bits, %c192_i32 : i32
  %tail_bits = arith.andi %point, %c63_i32 : i32
  %tail = arith.addi %tail_bits, %c128_i32 : i32
  %lead_field = arith.shli %lead, %c8_i32 : i32
  %pair = arith.ori %lead_field, %tail : i32
  cf.br ^done(%pair, %c2_i32 : i32, i32)
^check:
  %block = arith.andi %point, %c0xF800_i32 : i32
  %is_surrogate = arith.cmpi eq, %block, %c0xD800_i32 : i32
  cf.cond_br %is_surrogate, ^three_bytes(%c0xFFFD_i32 : i32), ^three_bytes(%point : i32)
^three_bytes(%scalar: i32):
  %high = arith.divsi %scalar, %c4096_i32 : i32
  %moved = arith.shrui %scalar, %c6_i32 : i32
  %middle = arith.andi %moved, %c63_i32 : i32
  %low = arith.remsi %scalar, %c64_i32 : i32
  %high_field = arith.shli %high, %c16_i32 : i32
  %middle_field = arith.muli %middle, %c256_i32 : i32
  %upper = arith.ori %high_field, %middle_field : i32
  %payload = arith.xori %upper, %low : i32
  %triple = arith.ori %payload, %c0xE08080_i32 : i32
  cf.br ^done(%triple, %c3_i32 : i32, i32)
^done(%bytes: i32, %length: i32):
  return %bytes, %length : i32, i32
}
