// RUN: mascod-opt %s --mutate-failure="operator=shape.swap-inputs list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=shape.swap-inputs site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=shape.swap-inputs site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: 'linalg.matmul' op inferred input/output operand

// CHECK-LABEL: @example(
// CHECK: linalg.matmul ins({{.*}} : tensor<3x4xf32>, tensor<2x3xf32>)
func.func @example(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  // expected-remark @below {{site 0: invalid}}
  %product = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %product : tensor<2x4xf32>
}

func.func @no_site_where_shapes_broadcast(%x: tensor<3x4xf32>, %row: tensor<1x4xf32>) -> tensor<3x4xf32> {
  %sum = tosa.add %x, %row : (tensor<3x4xf32>, tensor<1x4xf32>) -> tensor<3x4xf32>
  return %sum : tensor<3x4xf32>
}
