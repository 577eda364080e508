// RUN: mascod-opt %s --mutate-operator="operator=arith.invert-select list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.invert-select site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32, %[[A2:[^ ,:]+]]: f32, %[[A3:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.cmpi sge, %[[A0]], %[[A1]] : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.select %[[V0]], %[[A3]], %[[A2]] : f32
// CHECK-NEXT: return %[[V1]] : f32
func.func @example(%a: i32, %b: i32, %p: f32, %q: f32) -> f32 {
  %less = arith.cmpi slt, %a, %b : i32
  // expected-remark @below {{site 0: preserving slt->sge}}
  // expected-remark @below {{site 1: changing slt->sge}}
  %picked = arith.select %less, %p, %q : f32
  return %picked : f32
}

func.func @may_be_nan(%a: f32, %b: f32) -> f32 {
  %less = arith.cmpf olt, %a, %b : f32
  // expected-remark @below {{site 2: changing olt->oge}}
  %least = arith.select %less, %a, %b : f32
  return %least : f32
}

func.func @no_site_without_comparison(%flag: i1, %a: i32, %b: i32) -> i32 {
  %picked = arith.select %flag, %a, %b : i32
  return %picked : i32
}
