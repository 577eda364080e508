// RUN: mascod-opt %s --mutate-structural="operator=loop.split-range list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.split-range site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %{{[^ ]+}} = 0 to 4
// CHECK: affine.for %{{[^ ]+}} = 4 to 8
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine}}
  // expected-remark @below {{site 1: preserving affine}}
  // expected-remark @below {{site 2: changing affine}}
  // expected-remark @below {{site 3: changing affine}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_on_three_trips(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 3 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
