// RUN: mascod-opt %s --mutate-parameter="operator=layout.change-axis list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=layout.change-axis site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: tosa.reduce_max %{{[^ ]+}} {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
// CHECK-NEXT: tosa.sub {{.*}} tensor<1x3xi32>)
func.func @example(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  // expected-remark @below {{site 0: changing tosa.reduce_max}}
  %peaks = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %y = tosa.sub %x, %peaks : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  return %y : tensor<2x3xi32>
}

func.func @nothing_to_reverse(%x: tensor<1x1x3xi32>) -> tensor<1x1x3xi32> {
  // expected-remark @below {{site 1: preserving tosa.reverse}}
  // expected-remark @below {{site 2: changing tosa.reverse}}
  %y = tosa.reverse %x {axis = 0 : i32} : (tensor<1x1x3xi32>) -> tensor<1x1x3xi32>
  return %y : tensor<1x1x3xi32>
}

func.func @no_site_on_returned_reduction(%x: tensor<2x3xi32>) -> tensor<2x1xi32> {
  %y = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %y : tensor<2x1xi32>
}
