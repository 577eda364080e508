// RUN: mascod-opt %s --mutate-operator="operator=arith.compare-by-difference list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.compare-by-difference site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 10 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.extsi %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.subi %[[V1]], %[[V0]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.cmpi slt, %[[V2]], %[[V3]] : i32
// CHECK-NEXT: return %[[V4]] : i1
func.func @example(%a: i8) -> i1 {
  %c10 = arith.constant 10 : i32
  %wide = arith.extsi %a : i8 to i32
  // expected-remark @below {{site 0: preserving slt}}
  %small = arith.cmpi slt, %wide, %c10 : i32
  return %small : i1
}

func.func @may_overflow(%a: i32) -> i1 {
  %c10 = arith.constant 10 : i32
  // expected-remark @below {{site 1: changing slt}}
  %small = arith.cmpi slt, %a, %c10 : i32
  return %small : i1
}

func.func @no_site_against_zero(%a: i32) -> i1 {
  %c0 = arith.constant 0 : i32
  %negative = arith.cmpi slt, %a, %c0 : i32
  return %negative : i1
}
