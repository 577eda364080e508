// RUN: mascod-opt %s --mutate-structural="operator=loop.shift-range list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.shift-range site=0" | FileCheck %s

// CHECK: affine_map<(d0) -> (d0 - [[#BY:]])>
// CHECK: affine.for %[[I:[-a-z0-9_]+]] = [[#BY]] to [[#BY + 8]]
// CHECK-NEXT: affine.apply #{{.*}}(%[[I]])
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine}}
  // expected-remark @below {{site 1: changing affine}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_on_unused_index(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[0] : memref<8xi32>
    affine.store %x, %b[0] : memref<8xi32>
  }
  return
}
