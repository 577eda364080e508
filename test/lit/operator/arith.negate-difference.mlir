// RUN: mascod-opt %s --mutate-operator="operator=arith.negate-difference list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.negate-difference site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32, %[[A1:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.subf %[[A1]], %[[A0]] : f32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.negf %[[V0]] : f32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.mulf %[[V1]], %[[V1]] : f32
// CHECK-NEXT: return %[[V2]] : f32
func.func @example(%a: f32, %b: f32) -> f32 {
  // expected-remark @below {{site 0: preserving subf}}
  %gap = arith.subf %a, %b : f32
  %square = arith.mulf %gap, %gap : f32
  return %square : f32
}

func.func @zero_changes_sign(%a: f32, %b: f32) -> f32 {
  // expected-remark @below {{site 1: changing subf}}
  %gap = arith.subf %a, %b : f32
  return %gap : f32
}

func.func @no_site_on_integers(%a: i32, %b: i32) -> i32 {
  %gap = arith.subi %a, %b : i32
  return %gap : i32
}
