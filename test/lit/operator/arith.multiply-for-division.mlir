// RUN: mascod-opt %s --mutate-operator="operator=arith.multiply-for-division list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.multiply-for-division site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i16
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i16 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 20165 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.muli %[[V0]], %[[V1]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.constant 18 : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.shrui %[[V2]], %[[V3]] : i32
// CHECK-NEXT: return %[[V4]] : i32
func.func @example(%a: i16) -> i32 {
  %c13 = arith.constant 13 : i32
  %wide = arith.extui %a : i16 to i32
  // expected-remark @below {{site 0: preserving divui i32}}
  // expected-remark @below {{site 1: changing divui i32}}
  // expected-remark @below {{site 2: preserving divui i32}}
  // expected-remark @below {{site 3: changing divui i32}}
  %quotient = arith.divui %wide, %c13 : i32
  return %quotient : i32
}

func.func @no_site_beyond_16_bits(%a: i32) -> i32 {
  %c13 = arith.constant 13 : i32
  %quotient = arith.divui %a, %c13 : i32
  return %quotient : i32
}

func.func @no_site_if_negative(%a: i16) -> i16 {
  %c13 = arith.constant 13 : i16
  %quotient = arith.divsi %a, %c13 : i16
  return %quotient : i16
}
