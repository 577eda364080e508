// RUN: mascod-opt %s --mutate-parameter="operator=func.change-dimension list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=func.change-dimension site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: tensor<3x3xi32>, %{{[^ ]+}} tensor<3x4xi32>, %{{[^ ]+}} tensor<3x4xi32>) -> tensor<3x4xi32>
// expected-remark @below {{site 0: changing +1}}
// expected-remark @below {{site 1: changing +1}}
// expected-remark @below {{site 2: changing +1}}
func.func @example(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %product = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %product : tensor<2x4xi32>
}

func.func @no_site_where_a_constant_fixes_the_size(%x: tensor<3xi32>) -> tensor<3xi32> {
  %taps = arith.constant dense<[1, 2, 1]> : tensor<3xi32>
  %y = arith.muli %x, %taps : tensor<3xi32>
  return %y : tensor<3xi32>
}
