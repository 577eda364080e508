// The smallest prime factor of an unsigned 16-bit number (at least 2), and its cofactor.
func.func @smallest_prime_factor(%number: i16) -> (i32, i32) {
  %c2_i32 = arith.constant 2 : i32
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c3_i32 = arith.constant 3 : i32
  %wide = arith.extui %number : i16 to i32
  %n = arith.maxsi %wide, %c2_i32 : i32
  %parity = arith.andi %n, %c1_i32 : i32
  %is_even = arith.cmpi eq, %parity, %c0_i32 : i32
  cf.cond_br %is_even, ^done(%c2_i32 : i32), ^head(%c3_i32 : i32)
^head(%candidate: i32):
  %square = arith.muli %candidate, %candidate : i32
  %exhausted = arith.cmpi sgt, %square, %n : i32
  cf.cond_br %exhausted, ^done(%n : i32), ^try
^try:
  %rest = arith.remsi %n, %candidate : i32
  %divides = arith.cmpi eq, %rest, %c0_i32 : i32
  %next = arith.addi %candidate, %c2_i32 : i32
  cf.cond_br %divides, ^done(%candidate : i32), ^head(%next : i32)
^done(%factor: i32):
  %cofactor = arith.divui %n, %factor : i32
  return %factor, %cofactor : i32, i32
}
