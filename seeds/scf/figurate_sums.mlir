// For an unsigned byte n: the sum of the squares below n, the sum of the even numbers below n, and n's bit length.
func.func @figurate_sums(%byte: i8) -> (i32, i32, i32) {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  %n = arith.extui %byte : i8 to i32
  %pyramid:2 = scf.while (%k = %c0_i32, %sum = %c0_i32) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %k, %n : i32
    scf.condition(%more) %k, %sum : i32, i32
  } do {
  ^bb0(%k: i32, %sum: i32):
    %square = arith.muli %k, %k : i32
    %next_sum = arith.addi %sum, %square : i32
    %next_k = arith.addi %k, %c1_i32 : i32
    scf.yield %next_k, %next_sum : i32, i32
  }
  %oblong:2 = scf.while (%k = %c0_i32, %sum = %c0_i32) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %k, %n : i32
    scf.condition(%more) %k, %sum : i32, i32
  } do {
  ^bb0(%k: i32, %sum: i32):
    %next_sum = arith.addi %sum, %k : i32
    %next_k = arith.addi %k, %c2_i32 : i32
    scf.yield %next_k, %next_sum : i32, i32
  }
  %length:2 = scf.while (%rest = %n, %bits = %c0_i32) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sgt, %rest, %c0_i32 : i32
    scf.condition(%more) %rest, %bits : i32, i32
  } do {
  ^bb0(%rest: i32, %bits: i32):
    %one = arith.constant 1 : i32
    %half = arith.shrui %rest, %one : i32
    %next_bits = arith.addi %bits, %one : i32
    scf.yield %half, %next_bits : i32, i32
  }
  return %pyramid#1, %oblong#1, %length#1 : i32, i32, i32
}
