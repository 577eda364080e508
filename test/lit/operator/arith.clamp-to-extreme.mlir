// RUN: mascod-opt %s --mutate-operator="operator=arith.clamp-to-extreme list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.clamp-to-extreme site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.muli %[[A0]], %[[A0]] : i8
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 121 : i8
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.minsi %[[V0]], %[[V1]] : i8
// CHECK-NEXT: return %[[V2]] : i8
func.func @example(%a: i8) -> i8 {
  // expected-remark @below {{site 0: preserving minsi i8}}
  // expected-remark @below {{site 1: changing minsi i8}}
  %square = arith.muli %a, %a : i8
  return %square : i8
}

func.func @no_site_at_round_bounds(%a: i8) -> i32 {
  %wide = arith.extui %a : i8 to i32
  return %wide : i32
}

func.func @no_site_beyond_16_bits(%a: i32) -> i32 {
  %square = arith.muli %a, %a : i32
  return %square : i32
}
