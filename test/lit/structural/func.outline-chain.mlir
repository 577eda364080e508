// RUN: mascod-opt %s --mutate-structural="operator=func.outline-chain list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=func.outline-chain site=0" | FileCheck %s

// CHECK: func.func private @combine(
// CHECK-NEXT: %[[INNER:[-a-z0-9_]+]] = arith.muli
// CHECK-NEXT: %[[OUTER:[-a-z0-9_]+]] = arith.addi %[[INNER]]
// CHECK-NEXT: return %[[OUTER]]
// CHECK: @example(
// CHECK-NEXT: call @combine(
func.func @example(%a: i32, %b: i32, %c: i32) -> i32 {
  %inner = arith.muli %a, %b : i32
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  %outer = arith.addi %inner, %c : i32
  return %outer : i32
}

func.func @no_site_where_any_order_will_do(%a: i32, %b: i32, %c: i32) -> i32 {
  %inner = arith.addi %a, %b : i32
  %outer = arith.addi %inner, %c : i32
  return %outer : i32
}
