// RUN: mascod-opt %s --mutate-operator="operator=tosa.drop-activation list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=tosa.drop-activation site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: tensor<4xf32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = tosa.sigmoid %[[A0]] : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %[[V0]] : tensor<4xf32>
func.func @example(%a: tensor<4xf32>) -> tensor<4xf32> {
  %gate = tosa.sigmoid %a : (tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @below {{site 0: preserving clamp}}
  %active = tosa.clamp %gate {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %active : tensor<4xf32>
}

func.func @may_be_negative(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 1: changing abs}}
  %size = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
  return %size : tensor<4xf32>
}

func.func @no_site_if_the_type_changes(%a: tensor<4xf32>) -> tensor<?xf32> {
  %size = tosa.abs %a : (tensor<4xf32>) -> tensor<?xf32>
  return %size : tensor<?xf32>
}
