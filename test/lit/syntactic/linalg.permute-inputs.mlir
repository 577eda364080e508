// RUN: mascod-opt %s --mutate-syntactic="operator=linalg.permute-inputs list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=linalg.permute-inputs site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[X:[^:]*]]: tensor<4xf32>, %[[S:[^:]*]]: f32
// CHECK: ins(%[[S]], %[[X]] : f32, tensor<4xf32>)
// CHECK-NEXT: ^bb0(%[[SHIFT:[^:]*]]: f32, %[[V:[^:]*]]: f32,
// CHECK-NEXT: arith.subf %[[V]], %[[SHIFT]]
func.func @example(%x: tensor<4xf32>, %s: f32) -> tensor<4xf32> {
  // expected-remark @below {{site 0: preserving}}
  %result = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%x, %s : tensor<4xf32>, f32) outs(%x : tensor<4xf32>) {
  ^bb0(%v: f32, %shift: f32, %out: f32):
    %difference = arith.subf %v, %shift : f32
    linalg.yield %difference : f32
  } -> tensor<4xf32>
  return %result : tensor<4xf32>
}

func.func @no_site_on_a_named_op(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %product : tensor<2x2xf32>
}
