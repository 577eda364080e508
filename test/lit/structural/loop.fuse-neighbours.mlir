// RUN: mascod-opt %s --mutate-structural="operator=loop.fuse-neighbours list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.fuse-neighbours site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.store
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  // expected-remark @below {{site 0: preserving affine}}
  affine.for %i = 0 to 7 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 7 {
    %y = affine.load %a[%i] : memref<8xi32>
    affine.store %y, %b[%i] : memref<8xi32>
  }
  return
}

func.func @reads_ahead(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  // expected-remark @below {{site 1: changing affine}}
  affine.for %i = 0 to 7 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 7 {
    %y = affine.load %a[%i + 1] : memref<8xi32>
    affine.store %y, %b[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_on_other_trip_count(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 7 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 6 {
    %y = affine.load %a[%i] : memref<8xi32>
    affine.store %y, %b[%i] : memref<8xi32>
  }
  return
}
