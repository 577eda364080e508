// RUN: mascod-opt %s --mutate-structural="operator=memref.delay-effect list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=memref.delay-effect site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.load
// CHECK-NEXT: affine.store
func.func @example(%a: memref<4xi32>, %x: i32, %n: index) -> i32 {
  // expected-remark @below {{site 0: preserving store past load}}
  affine.store %x, %a[1] : memref<4xi32>
  %y = affine.load %a[2] : memref<4xi32>
  return %y : i32
}

func.func @same_element(%a: memref<4xi32>, %x: i32, %n: index) -> i32 {
  // expected-remark @below {{site 1: changing store past load}}
  affine.store %x, %a[1] : memref<4xi32>
  %y = affine.load %a[1] : memref<4xi32>
  return %y : i32
}

func.func @unknown_element(%a: memref<4xi32>, %x: i32, %n: index) -> i32 {
  // expected-remark @below {{site 2: changing store past load}}
  affine.store %x, %a[1] : memref<4xi32>
  %y = affine.load %a[%n] : memref<4xi32>
  return %y : i32
}

func.func @through_a_view(%a: memref<2x2xi32>, %x: i32) -> i32 {
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  // expected-remark @below {{site 3: changing store past load}}
  affine.store %x, %a[1, 0] : memref<2x2xi32>
  %y = affine.load %flat[2] : memref<4xi32>
  return %y : i32
}

func.func @no_site_past_a_use(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
