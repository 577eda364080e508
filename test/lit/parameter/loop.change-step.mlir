// RUN: mascod-opt %s --mutate-parameter="operator=loop.change-step list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=loop.change-step site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %{{[^ ]+}} = 0 to 8 step 3
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: changing affine +1}}
  affine.for %i = 0 to 8 step 2 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @one_trip(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 1: preserving affine +1}}
  affine.for %i = 0 to 2 step 2 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_on_unknown_bound(%a: memref<8xi32>, %b: memref<8xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
