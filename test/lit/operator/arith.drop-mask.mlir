// RUN: mascod-opt %s --mutate-operator="operator=arith.drop-mask list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.drop-mask site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 24 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.shrui %[[A0]], %[[V0]] : i32
// CHECK-NEXT: return %[[V1]] : i32
func.func @example(%a: i32) -> i32 {
  %c24 = arith.constant 24 : i32
  %c255 = arith.constant 255 : i32
  %high = arith.shrui %a, %c24 : i32
  // expected-remark @below {{site 0: preserving andi}}
  %byte = arith.andi %high, %c255 : i32
  return %byte : i32
}

func.func @needed(%a: i32) -> i32 {
  %c24 = arith.constant 24 : i32
  %c255 = arith.constant 255 : i32
  %high = arith.shrsi %a, %c24 : i32
  // expected-remark @below {{site 1: changing andi}}
  %byte = arith.andi %high, %c255 : i32
  return %byte : i32
}

func.func @truncated_anyway(%a: i32) -> i8 {
  %c255 = arith.constant 255 : i32
  // expected-remark @below {{site 2: preserving andi}}
  %low = arith.andi %a, %c255 : i32
  %byte = arith.trunci %low : i32 to i8
  return %byte : i8
}

func.func @no_site_without_constant(%a: i32, %b: i32) -> i32 {
  %both = arith.andi %a, %b : i32
  return %both : i32
}
