// RUN: mascod-opt %s --mutate-failure="operator=index.drop list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=index.drop site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=index.drop site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: incorrect number of indices

// CHECK-LABEL: @example(
// CHECK-NEXT: tensor.extract %{{.*}}[%{{[^,]*}}] : tensor<3x4xi32>
func.func @example(%x: tensor<3x4xi32>, %i: index, %j: index) -> i32 {
  // expected-remark @below {{site 0: invalid tensor.extract}}
  %element = tensor.extract %x[%i, %j] : tensor<3x4xi32>
  return %element : i32
}

func.func @no_site_with_one_index(%buffer: memref<4xi32>, %i: index, %a: i32) {
  memref.store %a, %buffer[%i] : memref<4xi32>
  return
}
