// RUN: mascod-opt %s --mutate-parameter="operator=window.shift-padding list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=window.shift-padding site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: low[0] high[2]
func.func @example(%x: tensor<4xi32>, %zero: i32) -> tensor<4xi32> {
  // expected-remark @below {{site 0: changing low->high}}
  // expected-remark @below {{site 1: changing high->low}}
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<4xi32> to tensor<6xi32>
  %left = tensor.extract_slice %padded[0] [4] [1] : tensor<6xi32> to tensor<4xi32>
  return %left : tensor<4xi32>
}

func.func @pool(%x: tensor<1x3x2x1xf32>) -> tensor<1x2x1x1xf32> {
  // expected-remark @below {{site 2: changing high->low}}
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x3x2x1xf32>) -> tensor<1x2x1x1xf32>
  return %y : tensor<1x2x1x1xf32>
}

func.func @no_site_without_padding(%x: tensor<4xi32>, %zero: i32) -> tensor<4xi32> {
  %padded = tensor.pad %x low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<4xi32> to tensor<4xi32>
  %left = tensor.extract_slice %padded[0] [4] [1] : tensor<4xi32> to tensor<4xi32>
  return %left : tensor<4xi32>
}
