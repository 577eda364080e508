// RUN: mascod-opt %s --mutate-structural="operator=linalg.interchange-iterators list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=linalg.interchange-iterators site=0" | FileCheck %s

// CHECK: affine_map<(d0, d1) -> (d1, d0)>
// CHECK: affine_map<(d0, d1) -> (d1)>
// CHECK: iterator_types = ["reduction", "parallel"]
func.func @example(%x: tensor<2x3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-remark @below {{site 0: preserving parallel<->reduction}}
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
  // expected-remark @below {{site 1: preserving parallel<->reduction of one size}}
  // expected-remark @below {{site 2: changing parallel<->reduction of one size}}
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

func.func @integer_total(%x: tensor<2x3xi32>, %init: tensor<i32>) -> tensor<i32> {
  // expected-remark @below {{site 3: preserving reduction<->reduction}}
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<i32>) {
  ^bb0(%term: i32, %acc: i32):
    %sum = arith.addi %acc, %term : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %sums : tensor<i32>
}

func.func @float_total(%x: tensor<2x3xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-remark @below {{site 4: changing reduction<->reduction}}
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

func.func @no_site_on_named_op(%a: tensor<2x3xi32>, %b: tensor<3x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %product = linalg.matmul ins(%a, %b : tensor<2x3xi32>, tensor<3x4xi32>) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  return %product : tensor<2x4xi32>
}
