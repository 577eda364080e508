// The next larger number with as many set bits as an unsigned 16-bit one (Gosper's hack).
// Zero is treated as one.
func.func @next_combination(%subset: i16) -> i32 {
  %c1_i32 = arith.constant 1 : i32
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %wide = arith.extui %subset : i16 to i32
  %x = arith.maxsi %wide, %c1_i32 : i32
  %negated = arith.subi %c0_i32, %x : i32
  %lowest = arith.andi %x, %negated : i32
  %ripple = arith.addi %x, %lowest : i32
  %changed = arith.xori %x, %ripple : i32
  %trimmed = arith.shrsi %changed, %c2_i32 : i32
  %ones = arith.divsi %trimmed, %lowest : i32
  %overlap = arith.andi %ripple, %ones : i32
  %disjoint = arith.cmpi eq, %overlap, %c0_i32 : i32
  cf.assert %disjoint, "check failed"
  %next = arith.ori %ripple, %ones : i32
  return %next : i32
}
