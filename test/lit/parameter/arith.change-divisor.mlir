// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-divisor list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-divisor site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 255 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.remui %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]] : i32
func.func @example(%a: i8) -> i32 {
  %c256 = arith.constant 256 : i32
  %wide = arith.extui %a : i8 to i32
  // expected-remark @below {{site 0: changing remui -1}}
  // expected-remark @below {{site 1: preserving remui +1}}
  %rest = arith.remui %wide, %c256 : i32
  return %rest : i32
}

func.func @no_site_on_negative_divisors(%a: i32) -> i32 {
  %cm2 = arith.constant -2 : i32
  %opposite = arith.divsi %a, %cm2 : i32
  return %opposite : i32
}
