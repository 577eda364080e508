// RUN: mascod-opt %s --mutate-structural="operator=loop.tile-range list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.tile-range site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %[[TILE:[-a-z0-9_]+]] = 0 to 7 step 2
// CHECK-NEXT: affine.for %[[I:[-a-z0-9_]+]] = 0 to 2
// CHECK-NEXT: affine.apply #{{.*}}(%[[I]], %[[TILE]])
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine by 2, bound lowered}}
  // expected-remark @below {{site 1: preserving affine by 2}}
  // expected-remark @below {{site 2: changing affine by 3, bound lowered}}
  // expected-remark @below {{site 3: failing affine by 3}}
  // expected-remark @below {{site 4: preserving affine by 4, bound lowered}}
  // expected-remark @below {{site 5: preserving affine by 4}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @nine_trips(%x: tensor<9xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 9 : index
  // expected-remark @below {{site 6: changing scf by 2, bound lowered}}
  // expected-remark @below {{site 7: failing scf by 2}}
  // expected-remark @below {{site 8: preserving scf by 3, bound lowered}}
  // expected-remark @below {{site 9: preserving scf by 3}}
  // expected-remark @below {{site 10: changing scf by 4, bound lowered}}
  // expected-remark @below {{site 11: failing scf by 4}}
  %total = scf.for %i = %c0 to %end step %step iter_args(%acc = %start) -> (i32) {
    %term = tensor.extract %x[%i] : tensor<9xi32>
    %sum = arith.addi %acc, %term : i32
    scf.yield %sum : i32
  }
  return %total : i32
}

func.func @no_site_on_unknown_bound(%a: memref<8xi32>, %b: memref<8xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
