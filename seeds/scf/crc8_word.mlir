// CRC-8 (polynomial 0x07) of the two bytes of a word, high byte first.
func.func @crc8_word(%word: i16) -> i8 {
  %c0_i32 = arith.constant 0 : i32
  %c16_i32 = arith.constant 16 : i32
  %c8_i32 = arith.constant 8 : i32
  %c255_i32 = arith.constant 255 : i32
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %c128_i32 = arith.constant 128 : i32
  %c1_i32 = arith.constant 1 : i32
  %c7_i32 = arith.constant 7 : i32
  %wide = arith.extui %word : i16 to i32
  %crc = scf.for %shift = %c0_i32 to %c16_i32 step %c8_i32 iter_args(%state = %c0_i32) -> (i32) : i32 {
    %distance = arith.subi %c8_i32, %shift : i32
    %moved = arith.shrui %wide, %distance : i32
    %byte = arith.andi %moved, %c255_i32 : i32
    %mixed = arith.xori %state, %byte : i32
    %reduced = scf.for %bit = %c0 to %c8 step %c1 iter_args(%r = %mixed) -> (i32) {
      %top = arith.andi %r, %c128_i32 : i32
      %carry = arith.cmpi ne, %top, %c0_i32 : i32
      %doubled = arith.shli %r, %c1_i32 : i32
      %folded = arith.xori %doubled, %c7_i32 : i32
      %chosen = arith.select %carry, %folded, %doubled : i32
      %next = arith.andi %chosen, %c255_i32 : i32
      scf.yield %next : i32
    }
    scf.yield %reduced : i32
  }
  %result = arith.trunci %crc : i32 to i8
  return %result : i8
}
