// RUN: mascod-opt %s --mutate-operator="operator=arith.apply-de-morgan list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.apply-de-morgan site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant -1 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.xori %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.xori %[[A1]], %[[V0]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.ori %[[V1]], %[[V2]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.xori %[[V3]], %[[V0]] : i32
// CHECK-NEXT: return %[[V4]] : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving andi->ori}}
  // expected-remark @below {{site 1: changing andi->ori}}
  %both = arith.andi %a, %b : i32
  return %both : i32
}

func.func @minimum(%a: i8, %b: i8) -> i8 {
  // expected-remark @below {{site 2: preserving minui->maxui}}
  // expected-remark @below {{site 3: changing minui->maxui}}
  %least = arith.minui %a, %b : i8
  return %least : i8
}

func.func @no_site_without_a_dual(%a: i32, %b: i32) -> i32 {
  %product = arith.muli %a, %b : i32
  return %product : i32
}
