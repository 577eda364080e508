// RUN: mascod-opt %s --mutate-failure="operator=shape.grow-window list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=shape.grow-window site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=shape.grow-window site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: does not match the inferred type

// CHECK-LABEL: @example(
// CHECK: tensor.pad %{{.*}} low[2] high[1]
func.func @example(%x: tensor<4xf32>, %zero: f32) -> tensor<6xf32> {
  // expected-remark @below {{site 0: invalid static_low+1}}
  // expected-remark @below {{site 1: invalid static_high+1}}
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  return %padded : tensor<6xf32>
}

func.func @room_for_a_dilation_only(%x: tensor<1x5x1xf32>, %taps: tensor<2x1x1xf32>, %init: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
  // expected-remark @below {{site 2: invalid strides+1}}
  // expected-remark @below {{site 3: changing dilations+1}}
  %y = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%x, %taps : tensor<1x5x1xf32>, tensor<2x1x1xf32>) outs(%init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return %y : tensor<1x3x1xf32>
}

func.func @no_site_on_dynamic_padding(%x: tensor<4xf32>, %n: index, %zero: f32) -> tensor<?xf32> {
  %padded = tensor.pad %x low[%n] high[%n] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %padded : tensor<?xf32>
}
