// The product of two bytes in the AES field GF(2^8).
func.func @galois_multiply(%a: i8, %b: i8) -> i8 {
  %c0_i8 = arith.constant 0 : i8
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %c1_i8 = arith.constant 1 : i8
  %c27_i8 = arith.constant 27 : i8
  %product, %last_a, %last_b = scf.for %i = %c0 to %c8 step %c1 iter_args(%acc = %c0_i8, %x = %a, %y = %b) -> (i8, i8, i8) {
    %low = arith.andi %y, %c1_i8 : i8
    %mask = arith.subi %c0_i8, %low : i8
    %term = arith.andi %x, %mask : i8
    %next_acc = arith.xori %acc, %term : i8
    %overflows = arith.cmpi slt, %x, %c0_i8 : i8
    %doubled = arith.shli %x, %c1_i8 : i8
    %next_x = scf.if %overflows -> i8 {
      %reduced = arith.xori %doubled, %c27_i8 : i8
      scf.yield %reduced : i8
    } else {
      scf.yield %doubled : i8
    }
    %next_y = arith.shrui %y, %c1_i8 : i8
    scf.yield %next_acc, %next_x, %next_y : i8, i8, i8
  }
  return %product : i8
}
