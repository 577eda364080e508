// RUN: mascod-opt %s --mutate-structural="operator=linalg.generalize-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=linalg.generalize-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: linalg.generic
// CHECK-SAME: iterator_types = ["parallel", "parallel", "reduction"]
// CHECK: arith.muli
// CHECK-NEXT: arith.addi
func.func @example(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  // expected-remark @below {{site 0: preserving matmul}}
  %product = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %product : tensor<2x4xi32>
}

func.func @square_input(%a: tensor<3x3xi32>, %b: tensor<3x4xi32>, %c: tensor<3x4xi32>) -> tensor<3x4xi32> {
  // expected-remark @below {{site 1: preserving square matmul}}
  // expected-remark @below {{site 2: changing square matmul}}
  %product = linalg.matmul ins(%a, %b : tensor<3x3xi32>, tensor<3x4xi32>) outs(%c : tensor<3x4xi32>) -> tensor<3x4xi32>
  return %product : tensor<3x4xi32>
}

func.func @no_site_on_generic(%x: tensor<2x3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%term: i32, %acc: i32):
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %sums : tensor<2xi32>
}
