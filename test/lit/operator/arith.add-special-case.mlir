// RUN: mascod-opt %s --mutate-operator="operator=arith.add-special-case list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.add-special-case site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.muli %[[A0]], %[[A0]] : i8
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 72 : i8
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.cmpi eq, %[[V0]], %[[V1]] : i8
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.constant 0 : i8
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.select %[[V2]], %[[V3]], %[[V0]] : i8
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.xori %[[V4]], %[[A0]] : i8
// CHECK-NEXT: return %[[V5]] : i8
func.func @example(%a: i8) -> i8 {
  // expected-remark @below {{site 0: preserving eq}}
  // expected-remark @below {{site 1: changing eq}}
  %square = arith.muli %a, %a : i8
  %mixed = arith.xori %square, %a : i8
  return %mixed : i8
}

func.func @no_site_without_gaps(%a: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %triple = arith.muli %a, %c3 : i8
  return %triple : i8
}
