// RUN: mascod-opt %s --mutate-structural="operator=loop.distribute-body list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.distribute-body site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for
// CHECK-NEXT: affine.store
// CHECK-NEXT: }
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.load
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  // expected-remark @below {{site 0: preserving affine}}
  affine.for %i = 0 to 7 {
    affine.store %x, %a[%i] : memref<8xi32>
    %y = affine.load %a[%i] : memref<8xi32>
    affine.store %y, %b[%i] : memref<8xi32>
  }
  return
}

func.func @reads_ahead(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  // expected-remark @below {{site 1: changing affine}}
  affine.for %i = 0 to 7 {
    affine.store %x, %a[%i] : memref<8xi32>
    %y = affine.load %a[%i + 1] : memref<8xi32>
    affine.store %y, %b[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_where_a_value_crosses(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
