// RUN: mascod-opt %s --mutate-structural="operator=linalg.transpose-input list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=linalg.transpose-input site=0" | FileCheck %s

// CHECK: affine_map<(d0, d1) -> (d1, d0)>
// CHECK: %[[FLIPPED:[-a-z0-9_]+]] = linalg.transpose {{.*}} permutation = [1, 0]
// CHECK: ins(%[[FLIPPED]] : tensor<3x2xi32>)
func.func @example(%x: tensor<2x3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-remark @below {{site 0: preserving oblong}}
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

func.func @square(%x: tensor<3x3xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  // expected-remark @below {{site 1: preserving square}}
  // expected-remark @below {{site 2: changing square}}
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%term: i32, %acc: i32):
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<3xi32>
  return %sums : tensor<3xi32>
}

func.func @no_site_on_dynamic_shape(%x: tensor<?x3xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x3xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%term: i32, %acc: i32):
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %sums : tensor<?xi32>
}
