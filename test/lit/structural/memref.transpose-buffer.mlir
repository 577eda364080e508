// RUN: mascod-opt %s --mutate-structural="operator=memref.transpose-buffer list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=memref.transpose-buffer site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: memref.alloca() : memref<3x2xi32>
// CHECK-NEXT: affine.store {{.*}}[2, 1]
// CHECK-NEXT: affine.load {{.*}}[2, 1]
func.func @example(%x: i32) -> i32 {
  // expected-remark @below {{site 0: preserving oblong}}
  // expected-remark @below {{site 1: failing oblong}}
  %scratch = memref.alloca() : memref<2x3xi32>
  affine.store %x, %scratch[1, 2] : memref<2x3xi32>
  %y = affine.load %scratch[1, 2] : memref<2x3xi32>
  return %y : i32
}

func.func @square(%x: i32) -> i32 {
  // expected-remark @below {{site 2: preserving square}}
  // expected-remark @below {{site 3: changing square}}
  %scratch = memref.alloca() : memref<3x3xi32>
  affine.store %x, %scratch[1, 2] : memref<3x3xi32>
  %y = affine.load %scratch[1, 2] : memref<3x3xi32>
  return %y : i32
}

func.func @no_site_with_a_view(%x: i32) -> i32 {
  %scratch = memref.alloca() : memref<3x4xi32>
  affine.store %x, %scratch[1, 2] : memref<3x4xi32>
  %view = memref.cast %scratch : memref<3x4xi32> to memref<?x4xi32>
  %y = affine.load %scratch[1, 2] : memref<3x4xi32>
  return %y : i32
}
