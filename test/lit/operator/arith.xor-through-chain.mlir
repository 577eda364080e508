// RUN: mascod-opt %s --mutate-operator="operator=arith.xor-through-chain list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.xor-through-chain site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 3 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 9 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.constant 45 : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.xori %[[A0]], %[[V2]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.shli %[[V3]], %[[V0]] : i32
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.xori %[[V4]], %[[V1]] : i32
// CHECK-NEXT: %[[V6:[^ ,:]+]] = arith.constant 360 : i32
// CHECK-NEXT: %[[V7:[^ ,:]+]] = arith.xori %[[V5]], %[[V6]] : i32
// CHECK-NEXT: return %[[V7]] : i32
func.func @example(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %moved = arith.shli %a, %c3 : i32
  // expected-remark @below {{site 0: preserving shli with two keys}}
  %mixed = arith.xori %moved, %c9 : i32
  return %mixed : i32
}

func.func @obstacle(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %next = arith.addi %a, %c3 : i32
  // expected-remark @below {{site 1: changing addi}}
  %mixed = arith.xori %next, %c9 : i32
  return %mixed : i32
}

func.func @no_site_on_shift_amounts(%a: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : i32
  %amount = arith.andi %a, %c7 : i32
  %bit = arith.shli %c1, %amount : i32
  return %bit : i32
}
