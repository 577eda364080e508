// RUN: mascod-opt %s --mutate-operator="operator=arith.add-float-zero list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.add-float-zero site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.addf %[[A0]], %[[V0]] : f32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.addf %[[V1]], %[[V2]] : f32
// CHECK-NEXT: return %[[V3]] : f32
func.func @example(%a: f32) -> f32 {
  %c1p0 = arith.constant 1.0 : f32
  // expected-remark @below {{site 0: preserving addf}}
  %shifted = arith.addf %a, %c1p0 : f32
  return %shifted : f32
}

func.func @may_be_negative_zero(%a: f32, %b: f32) -> f32 {
  // expected-remark @below {{site 1: changing addf}}
  %product = arith.mulf %a, %b : f32
  return %product : f32
}

func.func @sign_is_hidden(%a: f32) -> f32 {
  // expected-remark @below {{site 2: preserving addf}}
  // expected-remark @below {{site 3: preserving negf->subf}}
  %opposite = arith.negf %a : f32
  // expected-remark @below {{site 4: preserving addf}}
  %decay = math.exp %opposite : f32
  return %decay : f32
}

func.func @no_site_on_integers(%a: i32) -> i32 {
  %twice = arith.addi %a, %a : i32
  return %twice : i32
}
