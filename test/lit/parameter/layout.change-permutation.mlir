// RUN: mascod-opt %s --mutate-parameter="operator=layout.change-permutation list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=layout.change-permutation site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: perms = array<i32: 2, 1, 0>
func.func @example(%x: tensor<2x2x3xi32>) -> tensor<3x2x2xi32> {
  // expected-remark @below {{site 0: changing tosa.transpose}}
  %y = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x2x3xi32>) -> tensor<3x2x2xi32>
  return %y : tensor<3x2x2xi32>
}

func.func @sizes_of_one(%x: tensor<1x1x3xi32>) -> tensor<3x1x1xi32> {
  // expected-remark @below {{site 1: preserving tosa.transpose}}
  %y = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<1x1x3xi32>) -> tensor<3x1x1xi32>
  return %y : tensor<3x1x1xi32>
}

func.func @no_site_on_distinct_sizes(%x: tensor<2x3xi32>) -> tensor<3x2xi32> {
  %y = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %y : tensor<3x2xi32>
}
