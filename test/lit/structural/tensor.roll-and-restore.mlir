// RUN: mascod-opt %s --mutate-structural="operator=tensor.roll-and-restore list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=tensor.roll-and-restore site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: tensor.extract_slice %{{[^ ]+}}{{\[}}[[#BY:]]]
// CHECK: %[[ROLLED:[-a-z0-9_]+]] = tensor.concat
// CHECK-NEXT: tensor.extract_slice %[[ROLLED]]{{\[}}[[#5 - BY]]]
// CHECK: %[[RESTORED:[-a-z0-9_]+]] = tensor.concat
// CHECK-NEXT: arith.muli %[[RESTORED]]
func.func @example(%x: tensor<5xi32>) -> tensor<5xi32> {
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  %squares = arith.muli %x, %x : tensor<5xi32>
  // expected-remark @below {{site 2: preserving}}
  // expected-remark @below {{site 3: changing}}
  return %squares : tensor<5xi32>
}

func.func @no_site_on_short_tensor(%x: tensor<2xi32>) -> tensor<2xi32> {
  %squares = arith.muli %x, %x : tensor<2xi32>
  return %squares : tensor<2xi32>
}

func.func @no_site_on_dynamic_shape(%x: tensor<?xi32>) -> tensor<?xi32> {
  %squares = arith.muli %x, %x : tensor<?xi32>
  return %squares : tensor<?xi32>
}
