// RUN: mascod-opt %s --mutate-operator="operator=tosa.swap-operands list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=tosa.swap-operands site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: tensor<4xf32>, %[[A1:[^ ,:]+]]: tensor<1xf32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = tosa.sub %[[A1]], %[[A0]] : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V0]] : tensor<4xf32>
func.func @example(%a: tensor<4xf32>, %b: tensor<1xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 0: changing sub}}
  %gap = tosa.sub %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %gap : tensor<4xf32>
}

func.func @commutes(%a: tensor<4xf32>, %b: tensor<1xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 1: preserving add}}
  %sum = tosa.add %a, %b : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}

func.func @no_site_on_equal_operands(%a: tensor<4xf32>) -> tensor<4xf32> {
  %twice = tosa.add %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %twice : tensor<4xf32>
}
