// RUN: mascod-opt %s --mutate-operator="operator=stablehlo.swap-operands list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=stablehlo.swap-operands site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[^ ,:]+]]: tensor<4xi32>, %[[B:[^ ,:]+]]: tensor<4xi32>
// CHECK-NEXT: "stablehlo.add"(%[[B]], %[[A]])
func.func @example(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{site 0: preserving add}}
  %sum = "stablehlo.add"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %sum : tensor<4xi32>
}

func.func @a_difference_changes(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  // expected-remark @below {{site 1: changing subtract}}
  %gap = "stablehlo.subtract"(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %gap : tensor<4xi32>
}

func.func @no_site_on_other_forms(%a: tensor<4xi32>, %b: tensor<?xi32>) -> tensor<4xi32> {
  %twice = "stablehlo.add"(%a, %a) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %mixed = "stablehlo.add"(%twice, %b) : (tensor<4xi32>, tensor<?xi32>) -> tensor<4xi32>
  %broken = "stablehlo.add"(%mixed) : (tensor<4xi32>) -> tensor<4xi32>
  %foreign = "mhlo.add"(%broken, %a) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %foreign : tensor<4xi32>
}
