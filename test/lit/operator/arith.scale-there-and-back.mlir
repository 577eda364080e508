// RUN: mascod-opt %s --mutate-operator="operator=arith.scale-there-and-back list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.scale-there-and-back site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 3 : i16
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i16
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.muli %[[V1]], %[[V0]] : i16
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.constant 85 : i16
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.muli %[[V2]], %[[V3]] : i16
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.divui %[[V4]], %[[V3]] : i16
// CHECK-NEXT: return %[[V5]] : i16
func.func @example(%a: i8) -> i16 {
  %c3 = arith.constant 3 : i16
  %wide = arith.extui %a : i8 to i16
  // expected-remark @below {{site 0: preserving muli divui}}
  // expected-remark @below {{site 1: changing muli divui}}
  %triple = arith.muli %wide, %c3 : i16
  return %triple : i16
}

func.func @no_site_if_negative(%a: i8) -> i16 {
  %c3 = arith.constant 3 : i16
  %wide = arith.extsi %a : i8 to i16
  %triple = arith.muli %wide, %c3 : i16
  return %triple : i16
}
