// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-nan-handling list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-nan-handling site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.sitofp %[[A0]] : i8 to f32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.maxnumf %[[V1]], %[[V0]] : f32
// CHECK-NEXT: return %[[V2]] : f32
func.func @example(%a: i8) -> f32 {
  %c0p0 = arith.constant 0.0 : f32
  %real = arith.sitofp %a : i8 to f32
  // expected-remark @below {{site 0: preserving maximumf->maxnumf}}
  %positive = arith.maximumf %real, %c0p0 : f32
  return %positive : f32
}

func.func @may_be_nan(%a: f32) -> f32 {
  %c1p0 = arith.constant 1.0 : f32
  // expected-remark @below {{site 1: changing maximumf->maxnumf}}
  %large = arith.maximumf %a, %c1p0 : f32
  return %large : f32
}

func.func @no_site_with_flags(%a: f32, %b: f32) -> f32 {
  %larger = arith.maximumf %a, %b fastmath<nnan> : f32
  return %larger : f32
}
