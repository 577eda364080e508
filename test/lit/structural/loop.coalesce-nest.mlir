// RUN: mascod-opt %s --mutate-structural="operator=loop.coalesce-nest list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.coalesce-nest site=0" | FileCheck %s

// CHECK: affine_map<(d0) -> (d0 floordiv 4 + 1)>
// CHECK: affine_map<(d0) -> (d0 mod 4 + 1)>
// CHECK: affine.for %{{[^ ]+}} = 0 to 12
// CHECK-NOT: affine.for
// CHECK: return
func.func @example(%a: memref<4x6xi32>) {
  // expected-remark @below {{site 0: preserving affine}}
  // expected-remark @below {{site 1: changing affine}}
  affine.for %i = 1 to 4 {
    affine.for %j = 1 to 5 {
      %x = affine.load %a[%i - 1, %j] : memref<4x6xi32>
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
