// RUN: mascod-opt %s --mutate-structural="operator=linalg.fuse-producer list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=linalg.fuse-producer site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: linalg.generic
// CHECK: %[[SQUARE:[-a-z0-9_]+]] = arith.muli
// CHECK-NEXT: arith.muli %[[SQUARE]], %[[SQUARE]]
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @example(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %init = tensor.empty() : tensor<2x3xi32>
  %first = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %square = arith.muli %in, %in : i32
    linalg.yield %square : i32
  } -> tensor<2x3xi32>
  // expected-remark @below {{site 0: preserving}}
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

func.func @no_site_on_shared_producer(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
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
