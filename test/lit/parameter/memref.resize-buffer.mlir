// RUN: mascod-opt %s --mutate-parameter="operator=memref.resize-buffer list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=memref.resize-buffer site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: memref.alloca() : memref<4x4xi32>
// CHECK-NEXT: affine.store {{.*}} : memref<4x4xi32>
func.func @example(%x: i32) -> i32 {
  // expected-remark @below {{site 0: preserving +1}}
  // expected-remark @below {{site 1: preserving -1}}
  // expected-remark @below {{site 2: preserving +1}}
  // expected-remark @below {{site 3: failing -1}}
  %scratch = memref.alloca() : memref<3x4xi32>
  affine.store %x, %scratch[1, 3] : memref<3x4xi32>
  %y = affine.load %scratch[1, 3] : memref<3x4xi32>
  return %y : i32
}

func.func @no_site_with_a_view(%x: i32) -> i32 {
  %scratch = memref.alloca() : memref<3x4xi32>
  affine.store %x, %scratch[1, 2] : memref<3x4xi32>
  %view = memref.cast %scratch : memref<3x4xi32> to memref<?x4xi32>
  %y = affine.load %scratch[1, 2] : memref<3x4xi32>
  return %y : i32
}
