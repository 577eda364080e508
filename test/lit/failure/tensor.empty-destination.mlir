// RUN: mascod-opt %s --mutate-failure="operator=tensor.empty-destination list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=tensor.empty-destination site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty() : tensor<f32>
// CHECK-NEXT: linalg.dot {{.*}} outs(%[[EMPTY]] :
func.func @example(%x: tensor<4xf32>, %bias: tensor<f32>) -> tensor<f32> {
  // expected-remark @below {{site 0: failing}}
  %norm = linalg.dot ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%bias : tensor<f32>) -> tensor<f32>
  return %norm : tensor<f32>
}

func.func @overwritten(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 1: preserving}}
  %copy = linalg.copy ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %copy : tensor<4xf32>
}

func.func @no_site_when_empty_already(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %copy = linalg.copy ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %copy : tensor<4xf32>
}
