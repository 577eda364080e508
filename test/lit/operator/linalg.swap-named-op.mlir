// RUN: mascod-opt %s --mutate-operator="operator=linalg.swap-named-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=linalg.swap-named-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: tensor<4xf32>, %[[A1:[^ ,:]+]]: tensor<4xf32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = linalg.min ins(%[[A0]], %[[A1]] : tensor<4xf32>, tensor<4xf32>) outs(%[[A0]] : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V0]] : tensor<4xf32>
func.func @example(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 0: changing max->min}}
  %larger = linalg.max ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %larger : tensor<4xf32>
}

func.func @integers_are_not_divided(%a: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{site 1: changing mul->add}}
  %squares = linalg.mul ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%a : tensor<4xi32>) -> tensor<4xi32>
  return %squares : tensor<4xi32>
}

func.func @no_site_on_bits(%a: tensor<4xi1>) -> tensor<4xi1> {
  %either = linalg.add ins(%a, %a : tensor<4xi1>, tensor<4xi1>) outs(%a : tensor<4xi1>) -> tensor<4xi1>
  return %either : tensor<4xi1>
}
