// The Luhn check digit of an unsigned 16-bit number.
func.func @luhn_check_digit(%number: i16) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c10_i32 = arith.constant 10 : i32
  %c2_i32 = arith.constant 2 : i32
  %c9_i32 = arith.constant 9 : i32
  %c1_i32 = arith.constant 1 : i32
  %n = arith.extui %number : i16 to i32
  %left, %total, %count = scf.while (%rest = %n, %sum = %c0_i32, %place = %c0_i32) : (i32, i32, i32) -> (i32, i32, i32) {
    %more = arith.cmpi sgt, %rest, %c0_i32 : i32
    scf.condition(%more) %rest, %sum, %place : i32, i32, i32
  } do {
  ^bb0(%rest: i32, %sum: i32, %place: i32):
    %digit = arith.remsi %rest, %c10_i32 : i32
    %shorter = arith.divui %rest, %c10_i32 : i32
    %parity = arith.remui %place, %c2_i32 : i32
    %is_doubled = arith.cmpi eq, %parity, %c0_i32 : i32
    %value = scf.if %is_doubled -> i32 {
      %doubled = arith.muli %digit, %c2_i32 : i32
      %two_digits = arith.cmpi sgt, %doubled, %c9_i32 : i32
      %folded = arith.subi %doubled, %c9_i32 : i32
      %single = arith.select %two_digits, %folded, %doubled : i32
      scf.yield %single : i32
    } else {
      scf.yield %digit : i32
    }
    %next_sum = arith.addi %sum, %value : i32
    %next_place = arith.addi %place, %c1_i32 : i32
    scf.yield %shorter, %next_sum, %next_place : i32, i32, i32
  }
  %scaled = arith.muli %total, %c9_i32 : i32
  %check = arith.remsi %scaled, %c10_i32 : i32
  return %check : i32
}
