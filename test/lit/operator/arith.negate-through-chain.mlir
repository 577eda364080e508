// RUN: mascod-opt %s --mutate-operator="operator=arith.negate-through-chain list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.negate-through-chain site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 2.000000e+00 : f32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.negf %[[A0]] : f32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.mulf %[[V2]], %[[V0]] : f32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.divf %[[V1]], %[[V3]] : f32
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.negf %[[V4]] : f32
// CHECK-NEXT: return %[[V5]] : f32
func.func @example(%a: f32) -> f32 {
  %c3p0 = arith.constant 3.0 : f32
  %c2p0 = arith.constant 2.0 : f32
  %scaled = arith.mulf %a, %c3p0 : f32
  // expected-remark @below {{site 0: preserving mulf}}
  %ratio = arith.divf %c2p0, %scaled : f32
  return %ratio : f32
}

func.func @obstacle(%a: f32) -> f32 {
  %c3p0 = arith.constant 3.0 : f32
  %c2p0 = arith.constant 2.0 : f32
  %scaled = arith.mulf %a, %c3p0 : f32
  // expected-remark @below {{site 1: changing mulf}}
  %shifted = arith.addf %scaled, %c2p0 : f32
  return %shifted : f32
}

func.func @no_site_on_one_op(%a: f32) -> f32 {
  %c3p0 = arith.constant 3.0 : f32
  %scaled = arith.mulf %a, %c3p0 : f32
  return %scaled : f32
}
