// The median of three integers and its position within their range, from 0 to 100.
func.func private @clamp(%x: i32, %low: i32, %high: i32) -> i32 {
  %raised = arith.maxsi %x, %low : i32
  %lowered = arith.minsi %raised, %high : i32
  return %lowered : i32
}

func.func private @distance(%a: i32, %b: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %delta = arith.subi %a, %b : i32
  %negative = arith.cmpi slt, %delta, %c0_i32 : i32
  %negated = arith.subi %c0_i32, %delta : i32
  %size = arith.select %negative, %negated, %delta : i32
  return %size : i32
}

func.func @median_of_three(%a: i16, %b: i16, %c: i16) -> (i32, i32) {
  %c1_i32 = arith.constant 1 : i32
  %c100_i32 = arith.constant 100 : i32
  %x = arith.extsi %a : i16 to i32
  %y = arith.extsi %b : i16 to i32
  %z = arith.extsi %c : i16 to i32
  %low = arith.minsi %x, %y : i32
  %high = arith.maxsi %x, %y : i32
  %median = call @clamp(%z, %low, %high) : (i32, i32, i32) -> i32
  %least = arith.minsi %low, %z : i32
  %most = arith.maxsi %high, %z : i32
  %range = call @distance(%most, %least) : (i32, i32) -> i32
  %offset = call @distance(%median, %least) : (i32, i32) -> i32
  %divisor = arith.maxsi %range, %c1_i32 : i32
  %scaled = arith.muli %offset, %c100_i32 : i32
  %percent = arith.divsi %scaled, %divisor : i32
  return %median, %percent : i32, i32
}
