// RUN: mascod-opt %s --mutate-structural="operator=memref.forward-store list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=memref.forward-store site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[X:[-a-z0-9_]+]]: i32
// CHECK: affine.store
// CHECK-NEXT: return %[[X]]
func.func @example(%a: memref<4xi32>, %x: i32, %n: index) -> i32 {
  affine.store %x, %a[1] : memref<4xi32>
  // expected-remark @below {{site 0: preserving affine.load}}
  %y = affine.load %a[1] : memref<4xi32>
  return %y : i32
}

func.func @other_element(%a: memref<4xi32>, %x: i32, %n: index) -> i32 {
  affine.store %x, %a[1] : memref<4xi32>
  // expected-remark @below {{site 1: changing affine.load}}
  %y = affine.load %a[2] : memref<4xi32>
  return %y : i32
}

func.func @overwritten_between(%a: memref<4xi32>, %x: i32, %z: i32, %n: index) -> i32 {
  affine.store %x, %a[1] : memref<4xi32>
  affine.store %z, %a[%n] : memref<4xi32>
  // expected-remark @below {{site 2: changing affine.load}}
  // expected-remark @below {{site 3: changing affine.load}}
  %y = affine.load %a[1] : memref<4xi32>
  return %y : i32
}

func.func @no_site_without_a_store(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
