// Smoothstep 3t^2 - 2t^3 in Q8 of a signed byte between -100 and an edge chosen by another.
func.func @smoothstep_fixed(%x: i8, %edge: i8) -> i32 {
  %c16_i32 = arith.constant 16 : i32
  %c100_i32 = arith.constant 100 : i32
  %c256_i32 = arith.constant 256 : i32
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c768_i32 = arith.constant 768 : i32
  %c65536_i32 = arith.constant 65536 : i32
  %value = arith.extsi %x : i8 to i32
  %edge_wide = arith.extui %edge : i8 to i32
  %width = arith.ori %edge_wide, %c16_i32 : i32
  %distance = arith.addi %value, %c100_i32 : i32
  %scaled = arith.muli %distance, %c256_i32 : i32
  %ratio = arith.divsi %scaled, %width : i32
  %negative = arith.cmpi slt, %ratio, %c0_i32 : i32
  %floor = arith.select %negative, %c0_i32, %ratio : i32
  %beyond = arith.cmpi sgt, %floor, %c256_i32 : i32
  %t = arith.select %beyond, %c256_i32, %floor : i32
  %square = arith.muli %t, %t : i32
  %doubled = arith.shli %t, %c1_i32 : i32
  %slope = arith.subi %c768_i32, %doubled : i32
  %cubic = arith.muli %square, %slope : i32
  %smooth = arith.divsi %cubic, %c65536_i32 : i32
  %bounded = arith.cmpi ule, %smooth, %c256_i32 : i32
  cf.assert %bounded, "check failed"
  return %smooth : i32
}
