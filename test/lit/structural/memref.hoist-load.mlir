// RUN: mascod-opt %s --mutate-structural="operator=memref.hoist-load list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=memref.hoist-load site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.load
// CHECK-NEXT: affine.for
func.func @example(%a: memref<8xi32>) {
  affine.for %i = 1 to 8 {
    // expected-remark @below {{site 0: preserving affine.load}}
    %x = affine.load %a[0] : memref<8xi32>
    %square = arith.muli %x, %x : i32
    affine.store %square, %a[%i] : memref<8xi32>
  }
  return
}

func.func @written_in_the_loop(%a: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    // expected-remark @below {{site 1: changing affine.load}}
    %x = affine.load %a[0] : memref<8xi32>
    %square = arith.muli %x, %x : i32
    affine.store %square, %a[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_on_moving_index(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
