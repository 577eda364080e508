// RUN: mascod-opt %s --mutate-operator="operator=arith.raise-strength list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.raise-strength site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 4 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.divsi %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]] : i32
func.func @example(%a: i8) -> i32 {
  %c2 = arith.constant 2 : i32
  %wide = arith.extui %a : i8 to i32
  // expected-remark @below {{site 0: preserving shrui->divsi i32}}
  %quarter = arith.shrui %wide, %c2 : i32
  return %quarter : i32
}

func.func @may_be_negative(%a: i32) -> i32 {
  %c15 = arith.constant 15 : i32
  // expected-remark @below {{site 1: changing andi->remsi i32}}
  %low = arith.andi %a, %c15 : i32
  return %low : i32
}

func.func @no_site_where_the_divisor_is_negative(%a: i8) -> i8 {
  %c7 = arith.constant 7 : i8
  %sign = arith.shrui %a, %c7 : i8
  return %sign : i8
}
