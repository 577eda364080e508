// RUN: mascod-opt %s --mutate-parameter="operator=arith.narrow-value list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.narrow-value site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i16
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 8 : i16
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.shrui %[[A0]], %[[V0]] : i16
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.trunci %[[V1]] : i16 to i8
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.extsi %[[V2]] : i8 to i16
// CHECK-NEXT: return %[[V3]] : i16
func.func @example(%a: i16) -> i16 {
  %c8 = arith.constant 8 : i16
  // expected-remark @below {{site 0: changing extsi i16->i8}}
  // expected-remark @below {{site 1: preserving extui i16->i8}}
  %high = arith.shrui %a, %c8 : i16
  return %high : i16
}

func.func @no_site_after_an_extension(%a: i8) -> i32 {
  %wide = arith.extui %a : i8 to i32
  return %wide : i32
}
