// RUN: mascod-opt %s --mutate-parameter="operator=memref.change-init list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=memref.change-init site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[ONE:[-a-z0-9_]+]] = arith.constant 1 : i32
// CHECK-NEXT: affine.store %[[ONE]]
func.func @example(%a: memref<4xi32>, %x: i32, %test: i1) {
  %c0 = arith.constant 0 : i32
  // expected-remark @below {{site 0: preserving +1}}
  affine.store %c0, %a[1] : memref<4xi32>
  affine.store %x, %a[1] : memref<4xi32>
  return
}

func.func @seen_by_the_caller(%a: memref<4xi32>, %x: i32, %test: i1) {
  %c0 = arith.constant 0 : i32
  // expected-remark @below {{site 1: changing +1}}
  affine.store %c0, %a[1] : memref<4xi32>
  affine.store %x, %a[2] : memref<4xi32>
  return
}

func.func @only_maybe_overwritten(%a: memref<4xi32>, %x: i32, %test: i1) {
  %c0 = arith.constant 0 : i32
  // expected-remark @below {{site 2: changing +1}}
  affine.store %c0, %a[1] : memref<4xi32>
  scf.if %test {
    affine.store %x, %a[1] : memref<4xi32>
  }
  return
}

func.func @no_site_on_computed_value(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
