// RUN: mascod-opt %s --mutate-syntactic="operator=arith.round-trip-cast list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=arith.round-trip-cast site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: %[[WIDE:.*]] = arith.ext{{[su]}}i %[[SUM]] : i16 to i32
// CHECK-NEXT: %[[SAME:.*]] = arith.trunci %[[WIDE]] : i32 to i16
// CHECK-NEXT: return %[[SAME]]
func.func @example(%a: i16, %b: i16) -> i16 {
  // expected-remark @below {{site 0: preserving}}
  %sum = arith.addi %a, %b : i16
  return %sum : i16
}

func.func @no_site_on_an_index(%a: index) -> index {
  %twice = arith.addi %a, %a : index
  return %twice : index
}
