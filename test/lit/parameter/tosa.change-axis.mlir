// RUN: mascod-opt %s --mutate-parameter="operator=tosa.change-axis list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=tosa.change-axis site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: tensor<2x3xf32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = tosa.reduce_max %[[A0]] {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = tosa.sub %[[A0]], %[[V0]] : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %[[V1]] : tensor<2x3xf32>
func.func @example(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-remark @below {{site 0: changing reduce_max}}
  %peaks = tosa.reduce_max %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  %shifted = tosa.sub %a, %peaks : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %shifted : tensor<2x3xf32>
}

func.func @no_site_if_the_shape_escapes(%a: tensor<2x3xf32>) -> tensor<2x1xf32> {
  %peaks = tosa.reduce_max %a {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %peaks : tensor<2x1xf32>
}
