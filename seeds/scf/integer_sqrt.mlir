// The integer square root of an unsigned 16-bit number, one bit at a time, and the remainder.
func.func @integer_sqrt(%number: i16) -> (i32, i32) {
  %c0_i32 = arith.constant 0 : i32
  %c16384_i32 = arith.constant 16384 : i32
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c1 = arith.constant 1 : index
  %c1_i32 = arith.constant 1 : i32
  %c4_i32 = arith.constant 4 : i32
  %c2_i32 = arith.constant 2 : i32
  %n = arith.extui %number : i16 to i32
  %rest, %root, %last = scf.for %step = %c0 to %c8 step %c1 iter_args(%left = %n, %partial = %c0_i32, %bit = %c16384_i32) -> (i32, i32, i32) {
    %trial = arith.addi %partial, %bit : i32
    %fits = arith.cmpi sge, %left, %trial : i32
    %halved = arith.shrsi %partial, %c1_i32 : i32
    %next_left, %next_partial = scf.if %fits -> (i32, i32) {
      %reduced = arith.subi %left, %trial : i32
      %grown = arith.ori %halved, %bit : i32
      scf.yield %reduced, %grown : i32, i32
    } else {
      scf.yield %left, %halved : i32, i32
    }
    %next_bit = arith.divui %bit, %c4_i32 : i32
    scf.yield %next_left, %next_partial, %next_bit : i32, i32, i32
  }
  %twice = arith.muli %root, %c2_i32 : i32
  %tight = arith.cmpi sle, %rest, %twice : i32
  cf.assert %tight, "check failed"
  return %root, %rest : i32, i32
}
