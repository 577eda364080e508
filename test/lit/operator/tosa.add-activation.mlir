// RUN: mascod-opt %s --mutate-operator="operator=tosa.add-activation list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=tosa.add-activation site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: tensor<4xf32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = tosa.exp %[[A0]] : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = tosa.abs %[[V0]] : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V1]] : tensor<4xf32>
func.func @example(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 0: preserving abs}}
  // expected-remark @below {{site 1: preserving relu}}
  // expected-remark @below {{site 2: changing clamp}}
  %power = tosa.exp %a : (tensor<4xf32>) -> tensor<4xf32>
  return %power : tensor<4xf32>
}

func.func @bounded(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 3: changing abs}}
  // expected-remark @below {{site 4: changing relu}}
  // expected-remark @below {{site 5: preserving clamp}}
  %squashed = tosa.tanh %a : (tensor<4xf32>) -> tensor<4xf32>
  return %squashed : tensor<4xf32>
}

func.func @no_site_on_integers(%a: tensor<4xi32>) -> tensor<4xi32> {
  %size = tosa.abs %a : (tensor<4xi32>) -> tensor<4xi32>
  return %size : tensor<4xi32>
}
