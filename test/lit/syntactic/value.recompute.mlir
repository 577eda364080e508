// RUN: mascod-opt %s --mutate-syntactic="operator=value.recompute list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=value.recompute site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[OLD:.*]] = arith.addi
// CHECK-NEXT: %[[NEW:.*]] = arith.addi
// CHECK-NEXT: arith.muli %[[NEW]],
// CHECK-NEXT: return %[[OLD]],
func.func @example(%a: i32, %b: i32) -> (i32, i32) {
  %sum = arith.addi %a, %b : i32
  // expected-remark @below {{site 0: preserving}}
  %product = arith.muli %sum, %a : i32
  // expected-remark @below {{site 1: preserving}}
  return %sum, %product : i32, i32
}

func.func @no_site_on_a_load(%buffer: memref<i32>) -> (i32, i32) {
  %old = memref.load %buffer[] : memref<i32>
  return %old, %old : i32, i32
}
