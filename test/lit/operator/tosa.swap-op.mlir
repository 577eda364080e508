// RUN: mascod-opt %s --mutate-operator="operator=tosa.swap-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=tosa.swap-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: tensor<4xf32>, %[[A1:[^ ,:]+]]: tensor<4xf32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = tosa.minimum %[[A0]], %[[A1]] : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V0]] : tensor<4xf32>
func.func @example(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 0: changing maximum->minimum}}
  %larger = tosa.maximum %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %larger : tensor<4xf32>
}

func.func @no_site_without_a_partner(%a: tensor<4xf32>) -> tensor<4xf32> {
  %size = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
  return %size : tensor<4xf32>
}
