// RUN: mascod-opt %s --mutate-operator="operator=arith.subtract-for-remainder list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.subtract-for-remainder site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 15 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 8 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.andi %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.cmpi ult, %[[V2]], %[[V1]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.subi %[[V2]], %[[V1]] : i32
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.select %[[V3]], %[[V2]], %[[V4]] : i32
// CHECK-NEXT: return %[[V5]] : i32
func.func @example(%a: i32) -> i32 {
  %c15 = arith.constant 15 : i32
  %c8 = arith.constant 8 : i32
  %nibble = arith.andi %a, %c15 : i32
  // expected-remark @below {{site 0: preserving remui}}
  %rest = arith.remui %nibble, %c8 : i32
  return %rest : i32
}

func.func @needs_two_steps(%a: i32) -> i32 {
  %c15 = arith.constant 15 : i32
  %c7 = arith.constant 7 : i32
  %nibble = arith.andi %a, %c15 : i32
  // expected-remark @below {{site 1: changing remui}}
  %rest = arith.remui %nibble, %c7 : i32
  return %rest : i32
}

func.func @no_site_without_constant(%a: i32, %b: i32) -> i32 {
  %rest = arith.remui %a, %b : i32
  return %rest : i32
}
