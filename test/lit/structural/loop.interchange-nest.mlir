// RUN: mascod-opt %s --mutate-structural="operator=loop.interchange-nest list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.interchange-nest site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %[[J:[-a-z0-9_]+]] = 1 to 5
// CHECK-NEXT: affine.for %[[I:[-a-z0-9_]+]] = 1 to 4
// CHECK-NEXT: affine.load %{{.*}}%[[I]] - 1, %[[J]]]
func.func @example(%a: memref<4x6xi32>) {
  // expected-remark @below {{site 0: preserving affine}}
  affine.for %i = 1 to 4 {
    affine.for %j = 1 to 5 {
      %x = affine.load %a[%i - 1, %j] : memref<4x6xi32>
      affine.store %x, %a[%i, %j] : memref<4x6xi32>
    }
  }
  return
}

func.func @reads_up_and_right(%a: memref<4x6xi32>) {
  // expected-remark @below {{site 1: changing affine}}
  affine.for %i = 1 to 4 {
    affine.for %j = 1 to 5 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<4x6xi32>
      affine.store %x, %a[%i, %j] : memref<4x6xi32>
    }
  }
  return
}

func.func @no_site_on_imperfect_nest(%a: memref<4x6xi32>) {
  affine.for %i = 1 to 4 {
    affine.for %j = 1 to 5 {
      %x = affine.load %a[%i, 0] : memref<4x6xi32>
      affine.store %x, %a[%i, %j] : memref<4x6xi32>
    }
    %unused = affine.load %a[%i, 0] : memref<4x6xi32>
  }
  return
}
