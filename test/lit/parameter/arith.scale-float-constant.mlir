// RUN: mascod-opt %s --mutate-parameter="operator=arith.scale-float-constant list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.scale-float-constant site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 1.500000e+00 : f32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.mulf %[[A0]], %[[V0]] : f32
// CHECK-NEXT: return %[[V1]] : f32
func.func @example(%a: f32) -> f32 {
  %c3p0 = arith.constant 3.0 : f32
  // expected-remark @below {{site 0: changing mulf down}}
  // expected-remark @below {{site 1: changing mulf up}}
  %scaled = arith.mulf %a, %c3p0 : f32
  return %scaled : f32
}

func.func @no_site_near_overflow(%a: f16) -> f16 {
  %c60000p0 = arith.constant 60000.0 : f16
  %scaled = arith.mulf %a, %c60000p0 : f16
  return %scaled : f16
}
