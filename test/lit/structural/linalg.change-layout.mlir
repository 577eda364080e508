// RUN: mascod-opt %s --mutate-structural="operator=linalg.change-layout list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=linalg.change-layout site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[INIT:[-a-z0-9_]+]] = tensor.empty() : tensor<3x2xi32>
// CHECK: %[[FIRST:[-a-z0-9_]+]] = linalg.generic {{.*}} outs(%[[INIT]]
// CHECK: ins(%[[FIRST]] : tensor<3x2xi32>)
func.func @example(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %init = tensor.empty() : tensor<2x3xi32>
  // expected-remark @below {{site 0: preserving}}
  %first = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  %second = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%first : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  return %second : tensor<2x3xi32>
}

func.func @square(%x: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %init = tensor.empty() : tensor<3x3xi32>
  // expected-remark @below {{site 1: preserving square}}
  // expected-remark @below {{site 2: changing square}}
  %first = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x3xi32>) outs(%init : tensor<3x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<3x3xi32>
  %second = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%first, %x : tensor<3x3xi32>, tensor<3x3xi32>) outs(%init : tensor<3x3xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %difference = arith.subi %a, %b : i32
    linalg.yield %difference : i32
  } -> tensor<3x3xi32>
  return %second : tensor<3x3xi32>
}

func.func @no_site_on_returned_tensor(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %init = tensor.empty() : tensor<2x3xi32>
  %first = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  %second = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%first : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  return %first, %second : tensor<2x3xi32>, tensor<2x3xi32>
}
