// RUN: mascod-opt %s --mutate-parameter="operator=tensor.grow-padding list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=tensor.grow-padding site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: low[1] high[2]
// CHECK: tensor.extract_slice {{.*}} : tensor<7xi32> to tensor<4xi32>
func.func @example(%x: tensor<4xi32>, %zero: i32) -> tensor<4xi32> {
  // expected-remark @below {{site 0: preserving +1}}
  // expected-remark @below {{site 1: changing +1}}
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<4xi32> to tensor<6xi32>
  %left = tensor.extract_slice %padded[0] [4] [1] : tensor<6xi32> to tensor<4xi32>
  return %left : tensor<4xi32>
}

func.func @no_site_on_returned_tensor(%x: tensor<4xi32>, %zero: i32) -> tensor<6xi32> {
  %padded = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : i32
  } : tensor<4xi32> to tensor<6xi32>
  return %padded : tensor<6xi32>
}
