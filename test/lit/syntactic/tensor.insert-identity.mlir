// RUN: mascod-opt %s --mutate-syntactic="operator=tensor.insert-identity list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=tensor.insert-identity site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[SIZE:.*]] = tosa.abs
// CHECK-NEXT: %[[SAME:.*]] = tosa.identity %[[SIZE]]
// CHECK-NEXT: return %[[SAME]]
func.func @example(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 0: preserving}}
  %size = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %size : tensor<4xf32>
}

func.func @other_dialects(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 1: preserving}}
  %negated = arith.negf %x : tensor<4xf32>
  return %negated : tensor<4xf32>
}

func.func @no_site_without_a_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  %negated = arith.negf %x : tensor<*xf32>
  return %negated : tensor<*xf32>
}
