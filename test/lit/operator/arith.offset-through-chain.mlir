// RUN: mascod-opt %s --mutate-operator="operator=arith.offset-through-chain list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.offset-through-chain site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 3 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.constant 45 : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.addi %[[A0]], %[[V2]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.muli %[[V3]], %[[V0]] : i32
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.addi %[[V4]], %[[V1]] : i32
// CHECK-NEXT: %[[V6:[^ ,:]+]] = arith.constant 135 : i32
// CHECK-NEXT: %[[V7:[^ ,:]+]] = arith.subi %[[V5]], %[[V6]] : i32
// CHECK-NEXT: return %[[V7]] : i32
func.func @example(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c1 = arith.constant 1 : i32
  %triple = arith.muli %a, %c3 : i32
  // expected-remark @below {{site 0: preserving muli with two keys}}
  %next = arith.addi %triple, %c1 : i32
  return %next : i32
}

func.func @obstacle(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c1 = arith.constant 1 : i32
  %mixed = arith.xori %a, %c3 : i32
  // expected-remark @below {{site 1: changing xori}}
  %next = arith.addi %mixed, %c1 : i32
  return %next : i32
}

func.func @read_in_between(%a: i32) -> (i32, i32) {
  %c3 = arith.constant 3 : i32
  %c1 = arith.constant 1 : i32
  %triple = arith.muli %a, %c3 : i32
  // expected-remark @below {{site 2: changing muli with two keys}}
  %next = arith.addi %triple, %c1 : i32
  return %triple, %next : i32, i32
}

func.func @no_site_with_two_obstacles(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c15 = arith.constant 15 : i32
  %mixed = arith.xori %a, %c3 : i32
  %low = arith.andi %mixed, %c15 : i32
  return %low : i32
}
