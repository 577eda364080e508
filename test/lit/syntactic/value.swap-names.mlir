// RUN: mascod-opt %s --mutate-syntactic="operator=value.swap-names list-sites" -verify-diagnostics -o /dev/null
// The parser keeps no names, so they go in as locations.
// RUN: sed -E 's/^ *.([a-z]+) = .*/& loc("\1")/' %s | mascod-opt --mutate-syntactic="operator=value.swap-names site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %high = arith.minsi
// CHECK-NEXT: %low = arith.maxsi
// CHECK-NEXT: return %high, %low
func.func @example(%a: i32, %b: i32) -> (i32, i32) {
  // expected-remark @below {{site 0: preserving}}
  %low = arith.minsi %a, %b : i32
  %high = arith.maxsi %a, %b : i32
  return %low, %high : i32, i32
}

func.func @no_site_across_types(%a: i32) -> i64 {
  %twice = arith.addi %a, %a : i32
  %wide = arith.extsi %twice : i32 to i64
  return %wide : i64
}
