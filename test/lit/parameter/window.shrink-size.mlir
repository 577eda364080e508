// RUN: mascod-opt %s --mutate-parameter="operator=window.shrink-size list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=window.shrink-size site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[WINDOW:[-a-z0-9_]+]] = tensor.empty() : tensor<2xi32>
// CHECK-NEXT: ins(%{{[^ ]+}}, %[[WINDOW]]
func.func @example(%x: tensor<1x5x1xi32>, %init: tensor<1x3x1xi32>) -> tensor<1x3x1xi32> {
  %window = tensor.empty() : tensor<3xi32>
  // expected-remark @below {{site 0: changing -1}}
  %y = linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%x, %window : tensor<1x5x1xi32>, tensor<3xi32>) outs(%init : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %y : tensor<1x3x1xi32>
}

func.func @no_site_on_argument(%x: tensor<1x5x1xi32>, %init: tensor<1x3x1xi32>, %window: tensor<3xi32>) -> tensor<1x3x1xi32> {
  %y = linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%x, %window : tensor<1x5x1xi32>, tensor<3xi32>) outs(%init : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %y : tensor<1x3x1xi32>
}
