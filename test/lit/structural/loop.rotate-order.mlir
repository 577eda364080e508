// RUN: mascod-opt %s --mutate-structural="operator=loop.rotate-order list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.rotate-order site=0" | FileCheck %s

// CHECK: affine_map<(d0) -> ((d0 + 4) mod 8)>
// CHECK: affine.for %[[I:[-a-z0-9_]+]] = 0 to 8
// CHECK-NEXT: affine.apply #{{.*}}(%[[I]])
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @recurrence(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 1: changing affine}}
  affine.for %i = 1 to 8 {
    %x = affine.load %a[%i - 1] : memref<8xi32>
    affine.store %x, %a[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_with_a_step(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 step 2 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
