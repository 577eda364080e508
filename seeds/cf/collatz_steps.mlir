// Counts the Collatz steps from an unsigned byte plus one down to 1, giving up after 100.
func.func @collatz_steps(%start: i8) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c100_i32 = arith.constant 100 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %wide = arith.extui %start : i8 to i32
  %first = arith.addi %wide, %c1_i32 : i32
  cf.br ^head(%first, %c0_i32 : i32, i32)
^head(%n: i32, %steps: i32):
  %above_one = arith.cmpi sgt, %n, %c1_i32 : i32
  %in_budget = arith.cmpi slt, %steps, %c100_i32 : i32
  %more = arith.andi %above_one, %in_budget : i1
  cf.cond_br %more, ^body, ^exit
^body:
  %next_steps = arith.addi %steps, %c1_i32 : i32
  %parity = arith.remsi %n, %c2_i32 : i32
  %is_odd = arith.cmpi ne, %parity, %c0_i32 : i32
  cf.cond_br %is_odd, ^odd, ^halve(%n : i32)
^odd:
  %tripled = arith.muli %n, %c3_i32 : i32
  %raised = arith.addi %tripled, %c1_i32 : i32
  cf.br ^halve(%raised : i32)
^halve(%even: i32):
  %low_bit = arith.andi %even, %c1_i32 : i32
  %is_even = arith.cmpi eq, %low_bit, %c0_i32 : i32
  cf.assert %is_even, "check failed"
  %halved = arith.divsi %even, %c2_i32 : i32
  %grew = arith.extui %is_odd : i1 to i32
  %counted = arith.addi %next_steps, %grew : i32
  cf.br ^head(%halved, %counted : i32, i32)
^exit:
  return %steps : i32
}
