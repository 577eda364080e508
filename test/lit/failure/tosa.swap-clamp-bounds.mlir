// RUN: mascod-opt %s --mutate-failure="operator=tosa.swap-clamp-bounds list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=tosa.swap-clamp-bounds site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=tosa.swap-clamp-bounds site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: expected min_val <= max_val

// CHECK-LABEL: @example(
// CHECK: tosa.clamp %{{.*}} {max_val = 0.0{{.*}}, min_val = 6.0
func.func @example(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 0: invalid}}
  %active = tosa.clamp %x {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %active : tensor<4xf32>
}

func.func @no_site_on_equal_bounds(%x: tensor<4xf32>) -> tensor<4xf32> {
  %ones = tosa.clamp %x {min_val = 1.0 : f32, max_val = 1.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %ones : tensor<4xf32>
}
