// One random seed gives one mutant, and another gives another.

// RUN: mascod-opt %s --mutate-syntactic="count=6 random-seed=1" -o %t.first
// RUN: mascod-opt %s --mutate-syntactic="count=6 random-seed=1" --mlir-disable-threading -o %t.again
// RUN: mascod-opt %s --mutate-syntactic="count=6 random-seed=2" -o %t.other
// RUN: diff %t.first %t.again
// RUN: not diff %t.first %t.other > /dev/null

func.func @spread(%a: i32, %b: i32) -> i32 {
  %low = arith.minsi %a, %b : i32
  %high = arith.maxsi %a, %b : i32
  %spread = arith.subi %high, %low : i32
  return %spread : i32
}
