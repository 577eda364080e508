// RUN: mascod-opt %s --mutate-structural="operator=linalg.split-domain list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=linalg.split-domain site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[HEAD:[-a-z0-9_]+]] = tensor.extract_slice %{{[^ ]+}}[0, 0] [2, [[CUT:[12]]]] [1, 1]
// CHECK: %[[PARTIAL:[-a-z0-9_]+]] = linalg.generic {{.*}} ins(%[[HEAD]]
// CHECK: %[[TAIL:[-a-z0-9_]+]] = tensor.extract_slice %{{[^ ]+}}[0, [[CUT]]]
// CHECK: linalg.generic {{.*}} ins(%[[TAIL]] {{.*}} outs(%[[PARTIAL]]
func.func @example(%x: tensor<2x3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-remark @below {{site 0: preserving reduction}}
  // expected-remark @below {{site 1: changing reduction}}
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

func.func @rows(%x: tensor<3x2xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  // expected-remark @below {{site 2: preserving parallel}}
  // expected-remark @below {{site 3: changing parallel}}
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%term: i32, %acc: i32):
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<3xi32>
  return %sums : tensor<3xi32>
}

func.func @no_site_on_inner_float_reduction(%x: tensor<2x3xf32>, %init: tensor<f32>) -> tensor<f32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%init : tensor<f32>) {
  ^bb0(%term: f32, %acc: f32):
    %sum = arith.addf %acc, %term : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %sums : tensor<f32>
}
