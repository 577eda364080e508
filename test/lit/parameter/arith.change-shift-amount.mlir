// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-shift-amount list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-shift-amount site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extsi %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 6 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.shrsi %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]] : i32
func.func @example(%a: i8) -> i32 {
  %c7 = arith.constant 7 : i32
  %wide = arith.extsi %a : i8 to i32
  // expected-remark @below {{site 0: changing shrsi -1}}
  // expected-remark @below {{site 1: preserving shrsi +1}}
  %sign = arith.shrsi %wide, %c7 : i32
  return %sign : i32
}

func.func @stays_within_the_width(%a: i8) -> i8 {
  %c7 = arith.constant 7 : i8
  // expected-remark @below {{site 2: changing shli -1}}
  %top = arith.shli %a, %c7 : i8
  return %top : i8
}

func.func @no_site_without_constant(%a: i32, %b: i32) -> i32 {
  %moved = arith.shli %a, %b : i32
  return %moved : i32
}
