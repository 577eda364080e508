// RUN: mascod-opt %s --mutate-failure="operator=tensor.size-from-argument list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=tensor.size-from-argument site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[AXIS:.*]] = arith.constant 0 : index
// CHECK-NEXT: %[[SIZE:.*]] = tensor.dim %{{.*}}, %[[AXIS]]
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[SIZE]]) : tensor<?xf32>
// CHECK-NEXT: tensor.cast %[[EMPTY]] : tensor<?xf32> to tensor<4xf32>
func.func @example(%x: tensor<3x4xf32>, %zero: f32) -> tensor<4xf32> {
  // expected-remark @below {{site 0: failing}}
  // expected-remark @below {{site 1: preserving}}
  %empty = tensor.empty() : tensor<4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %zeros : tensor<4xf32>
}

func.func @no_site_from_a_dynamic_size(%x: tensor<?xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  return %empty : tensor<4xf32>
}
