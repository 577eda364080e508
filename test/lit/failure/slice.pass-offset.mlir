// RUN: mascod-opt %s --mutate-failure="operator=slice.pass-offset list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=slice.pass-offset site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[OFFSET:.*]] = arith.constant 4 : index
// CHECK: tensor.extract_slice %{{.*}}[%[[OFFSET]]] [4] [1]
func.func @example(%x: tensor<8xi32>) -> tensor<4xi32> {
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: failing}}
  %half = tensor.extract_slice %x[4] [4] [1] : tensor<8xi32> to tensor<4xi32>
  return %half : tensor<4xi32>
}

func.func @stays_inside(%x: tensor<8xi32>, %even: tensor<4xi32>) -> tensor<8xi32> {
  // expected-remark @below {{site 2: preserving}}
  // expected-remark @below {{site 3: changing}}
  %mixed = tensor.insert_slice %even into %x[0] [4] [2] : tensor<4xi32> into tensor<8xi32>
  return %mixed : tensor<8xi32>
}

func.func @no_site_on_a_dynamic_offset(%x: tensor<8xi32>, %at: index) -> tensor<4xi32> {
  %part = tensor.extract_slice %x[%at] [4] [1] : tensor<8xi32> to tensor<4xi32>
  return %part : tensor<4xi32>
}
