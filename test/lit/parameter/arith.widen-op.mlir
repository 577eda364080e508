// RUN: mascod-opt %s --mutate-parameter="operator=arith.widen-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.widen-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 1 : i8
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.shrui %[[A0]], %[[V0]] : i8
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.extui %[[V1]] : i8 to i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.extui %[[V1]] : i8 to i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.addi %[[V2]], %[[V3]] : i32
// CHECK-NEXT: return %[[V4]] : i32
func.func @example(%a: i8) -> i32 {
  %c1 = arith.constant 1 : i8
  %half = arith.shrui %a, %c1 : i8
  %twice = arith.addi %half, %half : i8
  // expected-remark @below {{site 0: preserving addi extui}}
  %wide = arith.extui %twice : i8 to i32
  return %wide : i32
}

func.func @may_wrap(%a: i8, %b: i8) -> i32 {
  %sum = arith.addi %a, %b : i8
  // expected-remark @below {{site 1: changing addi extui}}
  %wide = arith.extui %sum : i8 to i32
  return %wide : i32
}

func.func @no_site_on_arguments(%a: i8) -> i32 {
  %wide = arith.extui %a : i8 to i32
  return %wide : i32
}
