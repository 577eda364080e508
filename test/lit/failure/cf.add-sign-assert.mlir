// RUN: mascod-opt %s --mutate-failure="operator=cf.add-sign-assert list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=cf.add-sign-assert site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[PRODUCT:.*]] = arith.mulf
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0.0
// CHECK-NEXT: %[[HOLDS:.*]] = arith.cmpf uge, %[[PRODUCT]], %[[ZERO]]
// CHECK-NEXT: cf.assert %[[HOLDS]], "check failed"
func.func @example(%a: f32, %b: f32) -> f32 {
  // expected-remark @below {{site 0: failing scalar}}
  %product = arith.mulf %a, %b : f32
  return %product : f32
}

func.func @square(%a: f32) -> f32 {
  // expected-remark @below {{site 1: preserving scalar}}
  %square = arith.mulf %a, %a : f32
  return %square : f32
}

func.func @element(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 2: preserving element}}
  %size = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %size : tensor<4xf32>
}

func.func @no_site_on_a_tensor_that_may_be_empty(%x: tensor<?xf32>) -> tensor<?xf32> {
  %negated = arith.negf %x : tensor<?xf32>
  return %negated : tensor<?xf32>
}
