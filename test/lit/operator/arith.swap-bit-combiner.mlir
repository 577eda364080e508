// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-bit-combiner list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-bit-combiner site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 8 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 255 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.shli %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.andi %[[A1]], %[[V1]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.xori %[[V2]], %[[V3]] : i32
// CHECK-NEXT: return %[[V4]] : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  %c8 = arith.constant 8 : i32
  %c255 = arith.constant 255 : i32
  %high = arith.shli %a, %c8 : i32
  %low = arith.andi %b, %c255 : i32
  // expected-remark @below {{site 0: preserving ori->xori}}
  // expected-remark @below {{site 1: preserving ori->addi}}
  %packed = arith.ori %high, %low : i32
  return %packed : i32
}

func.func @overlapping(%a: i32, %b: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %c255 = arith.constant 255 : i32
  %high = arith.shli %a, %c7 : i32
  %low = arith.andi %b, %c255 : i32
  // expected-remark @below {{site 2: changing ori->xori}}
  // expected-remark @below {{site 3: changing ori->addi}}
  %packed = arith.ori %high, %low : i32
  return %packed : i32
}

func.func @carry_is_cut_off(%a: i32, %b: i32) -> i8 {
  %c7 = arith.constant 7 : i32
  %high = arith.shli %a, %c7 : i32
  // expected-remark @below {{site 4: changing addi->ori}}
  // expected-remark @below {{site 5: preserving addi->xori}}
  %sum = arith.addi %high, %b : i32
  %byte = arith.trunci %sum : i32 to i8
  return %byte : i8
}

func.func @no_site_with_flags(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b overflow<nuw> : i32
  return %sum : i32
}
