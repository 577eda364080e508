// RUN: mascod-opt %s --mutate-failure="operator=linalg.drop-fill list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=linalg.drop-fill site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty
// CHECK-NEXT: linalg.dot {{.*}} outs(%[[EMPTY]] :
func.func @example(%x: tensor<4xf32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<f32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<f32>) -> tensor<f32>
  // expected-remark @below {{site 0: failing}}
  %norm = linalg.dot ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%zeros : tensor<f32>) -> tensor<f32>
  return %norm : tensor<f32>
}

func.func @overwritten(%x: tensor<4xf32>, %zero: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @below {{site 1: preserving}}
  %copy = linalg.copy ins(%x : tensor<4xf32>) outs(%zeros : tensor<4xf32>) -> tensor<4xf32>
  return %copy : tensor<4xf32>
}

func.func @slices_cover_it(%x: tensor<2xf32>, %zero: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @below {{site 2: preserving}}
  %even = tensor.insert_slice %x into %zeros[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %both = tensor.insert_slice %x into %even[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  return %both : tensor<4xf32>
}

func.func @slices_leave_a_gap(%x: tensor<2xf32>, %zero: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @below {{site 3: failing}}
  %even = tensor.insert_slice %x into %zeros[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %both = tensor.insert_slice %x into %even[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %both : tensor<4xf32>
}

func.func @no_site_without_a_fill(%x: tensor<4xf32>, %sum: tensor<f32>) -> tensor<f32> {
  %norm = linalg.dot ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%sum : tensor<f32>) -> tensor<f32>
  return %norm : tensor<f32>
}
