// RUN: mascod-opt %s --mutate-parameter="operator=tosa.move-clamp-bound list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=tosa.move-clamp-bound site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: tensor<4xf32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = tosa.sigmoid %[[A0]] : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %[[V1:[^ ,:]+]] = tosa.clamp %[[V0]] {max_val = 6.000000e+00 : f32, min_val = -5.000000e-01 : f32} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V1]] : tensor<4xf32>
func.func @example(%a: tensor<4xf32>) -> tensor<4xf32> {
  %gate = tosa.sigmoid %a : (tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @below {{site 0: preserving min_val down}}
  // expected-remark @below {{site 1: changing min_val up}}
  // expected-remark @below {{site 2: preserving max_val down}}
  // expected-remark @below {{site 3: preserving max_val up}}
  %active = tosa.clamp %gate {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %active : tensor<4xf32>
}

func.func @no_site_on_integers(%a: tensor<4xi8>) -> tensor<4xi8> {
  %active = tosa.clamp %a {min_val = 0 : i8, max_val = 6 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %active : tensor<4xi8>
}
