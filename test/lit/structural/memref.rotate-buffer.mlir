// RUN: mascod-opt %s --mutate-structural="operator=memref.rotate-buffer list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=memref.rotate-buffer site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.store {{.*}}[1, 3]
// CHECK-NEXT: affine.load {{.*}}[1, 3]
func.func @example(%x: i32) -> i32 {
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  %scratch = memref.alloca() : memref<3x4xi32>
  affine.store %x, %scratch[1, 2] : memref<3x4xi32>
  %y = affine.load %scratch[1, 2] : memref<3x4xi32>
  return %y : i32
}

func.func @no_site_with_a_view(%x: i32) -> i32 {
  %scratch = memref.alloca() : memref<3x4xi32>
  affine.store %x, %scratch[1, 2] : memref<3x4xi32>
  %view = memref.cast %scratch : memref<3x4xi32> to memref<?x4xi32>
  %y = affine.load %scratch[1, 2] : memref<3x4xi32>
  return %y : i32
}
