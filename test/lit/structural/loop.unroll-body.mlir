// RUN: mascod-opt %s --mutate-structural="operator=loop.unroll-body list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.unroll-body site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %[[I:[-a-z0-9_]+]] = 0 to 7 step 2
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.apply #{{.*}}(%[[I]])
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.store
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine by 2, bound lowered}}
  // expected-remark @below {{site 1: preserving affine by 2}}
  // expected-remark @below {{site 2: changing affine by 3, bound lowered}}
  // expected-remark @below {{site 3: failing affine by 3}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @room_to_overrun(%x: tensor<16xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 9 : index
  // expected-remark @below {{site 4: changing scf by 2, bound lowered}}
  // expected-remark @below {{site 5: changing scf by 2}}
  // expected-remark @below {{site 6: preserving scf by 3, bound lowered}}
  // expected-remark @below {{site 7: preserving scf by 3}}
  %total = scf.for %i = %c0 to %end step %step iter_args(%acc = %start) -> (i32) {
    %term = tensor.extract %x[%i] : tensor<16xi32>
    %sum = arith.addi %acc, %term : i32
    scf.yield %sum : i32
  }
  return %total : i32
}

func.func @no_site_on_two_trips(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 2 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
