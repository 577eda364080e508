// RUN: mascod-opt %s --mutate-operator="operator=arith.multiply-by-reciprocal list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.multiply-by-reciprocal site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 2.500000e-01 : f32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.mulf %[[A0]], %[[V0]] : f32
// CHECK-NEXT: return %[[V1]] : f32
func.func @example(%a: f32) -> f32 {
  %c4p0 = arith.constant 4.0 : f32
  // expected-remark @below {{site 0: preserving divf->mulf}}
  %quarter = arith.divf %a, %c4p0 : f32
  return %quarter : f32
}

func.func @rounds(%a: f32) -> f32 {
  %c3p0 = arith.constant 3.0 : f32
  // expected-remark @below {{site 1: changing divf->mulf}}
  %third = arith.divf %a, %c3p0 : f32
  return %third : f32
}

func.func @no_site_on_zero(%a: f32) -> f32 {
  %c0p0 = arith.constant 0.0 : f32
  %nothing = arith.mulf %a, %c0p0 : f32
  return %nothing : f32
}
