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

func.func @stencil(%a: memref<8xi32>, %b: memref<16xi32>) {
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  // expected-remark @below {{site 9: changing scf upper-1}}
  // expected-remark @below {{site 10: changing scf upper+1}}
  // expected-remark @below {{site 11: changing scf lower+1}}
  // expected-remark @below {{site 12: failing scf lower-1}}
  scf.for %i = %c1 to %c6 step %c1 {
    %before = arith.subi %i, %c1 : index
    %x = memref.load %a[%before] : memref<8xi32>
    memref.store %x, %b[%i] : memref<16xi32>
  }
  return
}

func.func @room_below(%a: memref<4xi32>, %x: i32) {
  // expected-remark @below {{site 13: changing affine upper-1}}
  // expected-remark @below {{site 14: failing affine upper+1}}
  // expected-remark @below {{site 15: changing affine lower+1}}
  // expected-remark @below {{site 16: changing affine lower-1}}
  affine.for %i = 1 to 4 {
    affine.store %x, %a[%i] : memref<4xi32>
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
