// RUN: mascod-opt %s --mutate-failure="operator=shape.move-axis list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=shape.move-axis site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=shape.move-axis site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: 'linalg.reduce' op init dimensions

// CHECK-LABEL: @example(
// CHECK: linalg.reduce {{.*}} dimensions = [0]
func.func @example(%x: tensor<3x4xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // expected-remark @below {{site 0: invalid dimensions-1}}
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<3x4xf32>) outs(%init : tensor<3xf32>) dimensions = [1]
  return %sums : tensor<3xf32>
}

func.func @square(%x: tensor<3x3xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // expected-remark @below {{site 1: changing dimensions-1}}
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<3x3xf32>) outs(%init : tensor<3xf32>) dimensions = [1]
  return %sums : tensor<3xf32>
}

func.func @tosa(%x: tensor<3x4xf32>) -> tensor<1x4xf32> {
  // expected-remark @below {{site 2: invalid axis+1}}
  %sums = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<3x4xf32>) -> tensor<1x4xf32>
  return %sums : tensor<1x4xf32>
}

func.func @no_site_with_one_axis(%x: tensor<4xf32>) -> tensor<1xf32> {
  %sum = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  return %sum : tensor<1xf32>
}
