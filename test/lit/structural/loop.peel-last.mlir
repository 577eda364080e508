// RUN: mascod-opt %s --mutate-structural="operator=loop.peel-last list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.peel-last site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.for %{{[^ ]+}} = 0 to 7
// CHECK: %[[LAST:[-a-z0-9_]+]] = arith.constant 7 : index
// CHECK-NEXT: affine.load %{{.*}}%[[LAST]]]
// CHECK-NEXT: affine.store
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine}}
  // expected-remark @below {{site 1: changing affine}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @carried(%x: tensor<8xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 8 : index
  // expected-remark @below {{site 2: preserving scf}}
  // expected-remark @below {{site 3: changing scf}}
  %total = scf.for %i = %c0 to %end step %step iter_args(%acc = %start) -> (i32) {
    %term = tensor.extract %x[%i] : tensor<8xi32>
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
