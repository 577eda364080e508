// RUN: mascod-opt %s --mutate-parameter="operator=loop.move-bound list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=loop.move-bound site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %{{[^ ]+}} = 0 to 7 step 2
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine strided upper-1}}
  // expected-remark @below {{site 1: failing affine strided upper+1}}
  // expected-remark @below {{site 2: changing affine strided lower+1}}
  affine.for %i = 0 to 8 step 2 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @across_a_step(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 3: changing affine strided upper-1}}
  // expected-remark @below {{site 4: preserving affine strided upper+1}}
  // expected-remark @below {{site 5: changing affine strided lower+1}}
  affine.for %i = 0 to 7 step 2 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @last_store_is_overwritten(%a: memref<8xi32>, %x: i32, %y: i32) {
  // expected-remark @below {{site 6: preserving affine upper-1}}
  // expected-remark @below {{site 7: changing affine upper+1}}
  // expected-remark @below {{site 8: changing affine lower+1}}
  affine.for %i = 0 to 4 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.store %y, %a[3] : memref<8xi32>
  return
}

func.func @no_site_on_unknown_bound(%a: memref<8xi32>, %b: memref<8xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
