// An unsigned byte to the power of another, modulo 251, by square and multiply.
func.func private @multiply_mod(%a: i32, %b: i32) -> i32 {
  %c251_i32 = arith.constant 251 : i32
  %product = arith.muli %a, %b : i32
  %reduced = arith.remsi %product, %c251_i32 : i32
  return %reduced : i32
}

func.func @modular_power(%base: i8, %exponent: i8) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c8_i32 = arith.constant 8 : i32
  %start = arith.extui %base : i8 to i32
  %bits = arith.extsi %exponent : i8 to i32
  %result, %last = scf.for %i = %c0_i32 to %c8_i32 step %c1_i32 iter_args(%acc = %c1_i32, %square = %start) -> (i32, i32) : i32 {
    %moved = arith.shrsi %bits, %i : i32
    %bit = arith.andi %moved, %c1_i32 : i32
    %is_set = arith.cmpi ne, %bit, %c0_i32 : i32
    %next = scf.if %is_set -> i32 {
      %product = func.call @multiply_mod(%acc, %square) : (i32, i32) -> i32
      scf.yield %product : i32
    } else {
      scf.yield %acc : i32
    }
    %next_square = func.call @multiply_mod(%square, %square) : (i32, i32) -> i32
    scf.yield %next, %next_square : i32, i32
  }
  return %result : i32
}
