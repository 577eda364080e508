// RUN: mascod-opt %s --mutate-parameter="operator=window.change-dilation list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=window.change-dilation site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: dilations = dense<1>
func.func @example(%x: tensor<1x5x1xi32>, %init: tensor<1x3x1xi32>) -> tensor<1x3x1xi32> {
  %window = tensor.empty() : tensor<2xi32>
  // expected-remark @below {{site 0: changing -1}}
  %y = linalg.pooling_nwc_max {dilations = dense<2> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%x, %window : tensor<1x5x1xi32>, tensor<2xi32>) outs(%init : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %y : tensor<1x3x1xi32>
}

func.func @window_of_one(%x: tensor<1x3x1xi32>, %init: tensor<1x3x1xi32>) -> tensor<1x3x1xi32> {
  %window = tensor.empty() : tensor<1xi32>
  // expected-remark @below {{site 1: preserving +1}}
  %y = linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%x, %window : tensor<1x3x1xi32>, tensor<1xi32>) outs(%init : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %y : tensor<1x3x1xi32>
}

func.func @no_site_without_room(%x: tensor<1x4x1xi32>, %init: tensor<1x3x1xi32>) -> tensor<1x3x1xi32> {
  %window = tensor.empty() : tensor<2xi32>
  %y = linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%x, %window : tensor<1x4x1xi32>, tensor<2xi32>) outs(%init : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %y : tensor<1x3x1xi32>
}
