// RUN: mascod-opt %s --mutate-failure="operator=slice.overrun list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=slice.overrun site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=slice.overrun site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: runs out-of-bounds

// CHECK-LABEL: @example(
// CHECK: tensor.extract_slice %{{.*}}[2] [4] [2]
func.func @example(%x: tensor<8xi32>) -> tensor<4xi32> {
  // expected-remark @below {{site 0: invalid static_offsets+1}}
  // expected-remark @below {{site 1: invalid static_strides+1}}
  %odd = tensor.extract_slice %x[1] [4] [2] : tensor<8xi32> to tensor<4xi32>
  return %odd : tensor<4xi32>
}

func.func @stays_inside(%x: vector<8xi32>) -> vector<4xi32> {
  // expected-remark @below {{site 2: changing offsets+1}}
  %part = vector.extract_strided_slice %x {offsets = [3], sizes = [4], strides = [1]} : vector<8xi32> to vector<4xi32>
  return %part : vector<4xi32>
}

func.func @stride_is_never_taken(%x: tensor<8xi32>) -> tensor<1xi32> {
  // expected-remark @below {{site 3: changing static_offsets+1}}
  // expected-remark @below {{site 4: preserving static_strides+1}}
  %one = tensor.extract_slice %x[1] [1] [2] : tensor<8xi32> to tensor<1xi32>
  return %one : tensor<1xi32>
}

func.func @no_site_on_operands(%x: tensor<8xi32>, %n: index) -> tensor<4xi32> {
  %part = tensor.extract_slice %x[%n] [4] [%n] : tensor<8xi32> to tensor<4xi32>
  return %part : tensor<4xi32>
}
