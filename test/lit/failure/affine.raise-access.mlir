// RUN: mascod-opt %s --mutate-failure="operator=affine.raise-access list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=affine.raise-access site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=affine.raise-access site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: operand cannot be used as a dimension id

// CHECK-LABEL: @example(
// CHECK: scf.for
// CHECK-NEXT: affine.store
func.func @example(%buffer: memref<4xi32>, %from: index, %to: index, %step: index, %a: i32) {
  scf.for %i = %from to %to step %step {
    // expected-remark @below {{site 0: invalid store}}
    memref.store %a, %buffer[%i] : memref<4xi32>
  }
  return
}

func.func @symbol(%buffer: memref<4xi32>, %i: index) -> i32 {
  // expected-remark @below {{site 1: preserving load}}
  %element = memref.load %buffer[%i] : memref<4xi32>
  return %element : i32
}

func.func @no_site_without_an_index(%buffer: memref<i32>) -> i32 {
  %element = memref.load %buffer[] : memref<i32>
  return %element : i32
}
