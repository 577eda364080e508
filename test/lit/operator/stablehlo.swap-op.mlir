// RUN: mascod-opt %s --mutate-operator="operator=stablehlo.swap-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=stablehlo.swap-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[^ ,:]+]]: tensor<4xi32>, %[[B:[^ ,:]+]]: tensor<4xi32>
// CHECK-NEXT: %[[R:[^ ,:]+]] = "stablehlo.minimum"(%[[A]], %[[B]])
// CHECK-NEXT: return %[[R]]
func.func @example(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{site 0: changing maximum->minimum}}
  %picked = "stablehlo.maximum"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %picked : tensor<4xi32>
}

func.func @no_site_on_a_sum_of_booleans(%a: tensor<4xi1>, %b: tensor<4xi1>) -> tensor<4xi1> {
  %either = "stablehlo.add"(%a, %b) : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  return %either : tensor<4xi1>
}
