// RUN: mascod-opt %s --mutate-operator="operator=arith.distribute-shift list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.distribute-shift site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 16 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 4 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.shrui %[[V0]], %[[V1]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.shrui %[[V2]], %[[V1]] : i32
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.addi %[[V4]], %[[V3]] : i32
// CHECK-NEXT: return %[[V5]] : i32
func.func @example(%a: i8) -> i32 {
  %c16 = arith.constant 16 : i32
  %c4 = arith.constant 4 : i32
  %wide = arith.extui %a : i8 to i32
  %biased = arith.addi %wide, %c16 : i32
  // expected-remark @below {{site 0: preserving shrui of addi}}
  %high = arith.shrui %biased, %c4 : i32
  return %high : i32
}

func.func @loses_a_carry(%a: i8) -> i32 {
  %c8 = arith.constant 8 : i32
  %c4 = arith.constant 4 : i32
  %wide = arith.extui %a : i8 to i32
  %biased = arith.addi %wide, %c8 : i32
  // expected-remark @below {{site 1: changing shrui of addi}}
  %high = arith.shrui %biased, %c4 : i32
  return %high : i32
}

func.func @loses_an_overflow(%a: i32) -> i32 {
  %c16 = arith.constant 16 : i32
  %c4 = arith.constant 4 : i32
  %biased = arith.addi %a, %c16 : i32
  // expected-remark @below {{site 2: changing shrui of addi}}
  %high = arith.shrui %biased, %c4 : i32
  return %high : i32
}

func.func @no_site_without_constant(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %high = arith.shrui %sum, %b : i32
  return %high : i32
}
