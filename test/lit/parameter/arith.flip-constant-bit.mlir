// RUN: mascod-opt %s --mutate-parameter="operator=arith.flip-constant-bit list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.flip-constant-bit site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 24 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.shrui %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.constant 127 : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.andi %[[V1]], %[[V2]] : i32
// CHECK-NEXT: return %[[V3]] : i32
func.func @example(%a: i32) -> i32 {
  %c24 = arith.constant 24 : i32
  %c255 = arith.constant 255 : i32
  %high = arith.shrui %a, %c24 : i32
  // expected-remark @below {{site 0: changing andi clear 7}}
  // expected-remark @below {{site 1: preserving andi set 8}}
  // expected-remark @below {{site 2: preserving andi set 16}}
  %byte = arith.andi %high, %c255 : i32
  return %byte : i32
}

func.func @only_low_bits_read(%a: i16) -> i8 {
  %c77 = arith.constant 77 : i16
  // expected-remark @below {{site 3: changing muli clear 6}}
  // expected-remark @below {{site 4: changing muli set 7}}
  // expected-remark @below {{site 5: preserving muli set 8}}
  %scaled = arith.muli %a, %c77 : i16
  %byte = arith.trunci %scaled : i16 to i8
  return %byte : i8
}

func.func @shared_constant(%a: i8, %b: i8) -> (i8, i8) {
  %c15 = arith.constant 15 : i8
  // expected-remark @below {{site 6: changing andi clear 3}}
  // expected-remark @below {{site 7: changing andi set 4}}
  %low = arith.andi %a, %c15 : i8
  %part = arith.divui %b, %c15 : i8
  return %low, %part : i8, i8
}

func.func @no_site_on_index(%a: index) -> index {
  %c15 = arith.constant 15 : index
  %low = arith.andi %a, %c15 : index
  return %low : index
}
