// The greatest common divisor and least common multiple of two unsigned bytes, each plus one.
func.func @euclid_gcd(%a: i8, %b: i8) -> (i32, i32) {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %a_wide = arith.extui %a : i8 to i32
  %b_wide = arith.extui %b : i8 to i32
  %first = arith.addi %a_wide, %c1_i32 : i32
  %second = arith.addi %b_wide, %c1_i32 : i32
  %gcd, %last = scf.while (%x = %first, %y = %second) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %y, %c0_i32 : i32
    scf.condition(%more) %x, %y : i32, i32
  } do {
  ^bb0(%x: i32, %y: i32):
    %rest = arith.remui %x, %y : i32
    scf.yield %y, %rest : i32, i32
  }
  %leftover = arith.remsi %first, %gcd : i32
  %divides = arith.cmpi eq, %leftover, %c0_i32 : i32
  cf.assert %divides, "check failed"
  %cofactor = arith.divsi %first, %gcd : i32
  %lcm = arith.muli %cofactor, %second : i32
  return %gcd, %lcm : i32, i32
}
