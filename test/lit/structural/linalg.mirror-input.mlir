// RUN: mascod-opt %s --mutate-structural="operator=linalg.mirror-input list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=linalg.mirror-input site=0" | FileCheck %s

// CHECK: affine_map<(d0, d1) -> (d0 - d1 + 2)>
func.func @example(%x: tensor<6xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %taps = arith.constant dense<[1, 2, 1]> : tensor<3xi32>
  // expected-remark @below {{site 0: preserving}}
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %taps : tensor<6xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%in: i32, %tap: i32, %acc: i32):
    %term = arith.muli %in, %tap : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  return %y : tensor<4xi32>
}

func.func @lopsided_taps(%x: tensor<6xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %taps = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  // expected-remark @below {{site 1: changing}}
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %taps : tensor<6xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%in: i32, %tap: i32, %acc: i32):
    %term = arith.muli %in, %tap : i32
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<4xi32>
  return %y : tensor<4xi32>
}

func.func @float_sum(%x: tensor<6xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %taps = arith.constant dense<[1.0, 2.0, 1.0]> : tensor<3xf32>
  // expected-remark @below {{site 2: changing}}
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %taps : tensor<6xf32>, tensor<3xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%in: f32, %tap: f32, %acc: f32):
    %term = arith.mulf %in, %tap : f32
    %sum = arith.addf %acc, %term : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @no_site_where_the_loop_would_lose_its_size(%x: tensor<2x3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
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
