// RUN: mascod-opt %s --mutate-failure="operator=linalg.mismatch-map list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=linalg.mismatch-map site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=linalg.mismatch-map site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: #[[FIRST_LOOP:.*]] = affine_map<(d0, d1) -> (d0)>
// ERROR: inferred input/output operand #1 has shape's dimension

// CHECK-LABEL: @example(
// CHECK: indexing_maps = [#[[FIRST_LOOP]],
func.func @example(%row: tensor<4xf32>, %init: tensor<3x4xf32>) -> tensor<3x4xf32> {
  // expected-remark @below {{site 0: invalid swap loops}}
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%row : tensor<4xf32>) outs(%init : tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<3x4xf32>
  return %rows : tensor<3x4xf32>
}

func.func @square(%row: tensor<4xf32>, %init: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-remark @below {{site 1: changing swap loops}}
  %rows = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%row : tensor<4xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<4x4xf32>
  return %rows : tensor<4x4xf32>
}

func.func @no_site_on_a_scalar(%x: f32, %init: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%x : f32) outs(%init : tensor<3x4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<3x4xf32>
  return %all : tensor<3x4xf32>
}
