// RUN: mascod-opt %s --mutate-structural="operator=tosa.reverse-around list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=tosa.reverse-around site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[IN:[-a-z0-9_]+]] = tosa.reverse %{{[^ ]+}} {axis = 0
// CHECK-NEXT: %[[OUT:[-a-z0-9_]+]] = tosa.abs %[[IN]]
// CHECK-NEXT: %[[BACK:[-a-z0-9_]+]] = tosa.reverse %[[OUT]] {axis = 0
// CHECK-NEXT: return %[[BACK]]
func.func @example(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  // expected-remark @below {{site 2: preserving}}
  // expected-remark @below {{site 3: changing}}
  %y = tosa.abs %x : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %y : tensor<2x3xi32>
}

func.func @one_row(%x: tensor<1x3xi32>) -> tensor<1x3xi32> {
  // expected-remark @below {{site 4: preserving only axis}}
  %y = tosa.abs %x : (tensor<1x3xi32>) -> tensor<1x3xi32>
  return %y : tensor<1x3xi32>
}

func.func @no_site_on_reduction(%x: tensor<2x3xi32>) -> tensor<2x1xi32> {
  %y = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %y : tensor<2x1xi32>
}
