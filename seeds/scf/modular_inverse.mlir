// The inverse modulo 257 of an unsigned byte plus one, by the extended Euclidean algorithm.
func.func @modular_inverse(%byte: i8) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c257_i32 = arith.constant 257 : i32
  %c0_i32 = arith.constant 0 : i32
  %wide = arith.extui %byte : i8 to i32
  %value = arith.addi %wide, %c1_i32 : i32
  %gcd, %last, %factor, %spare = scf.while (%r0 = %c257_i32, %r1 = %value, %t0 = %c0_i32, %t1 = %c1_i32) : (i32, i32, i32, i32) -> (i32, i32, i32, i32) {
    %more = arith.cmpi ne, %r1, %c0_i32 : i32
    scf.condition(%more) %r0, %r1, %t0, %t1 : i32, i32, i32, i32
  } do {
  ^bb0(%r0: i32, %r1: i32, %t0: i32, %t1: i32):
    %quotient = arith.divsi %r0, %r1 : i32
    %r2 = arith.remui %r0, %r1 : i32
    %taken = arith.muli %quotient, %t1 : i32
    %t2 = arith.subi %t0, %taken : i32
    scf.yield %r1, %r2, %t1, %t2 : i32, i32, i32, i32
  }
  %coprime = arith.cmpi eq, %gcd, %c1_i32 : i32
  cf.assert %coprime, "check failed"
  %negative = arith.cmpi slt, %factor, %c0_i32 : i32
  %lifted = arith.addi %factor, %c257_i32 : i32
  %inverse = arith.select %negative, %lifted, %factor : i32
  return %inverse : i32
}
