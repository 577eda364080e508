// RUN: mascod-opt %s --mutate-parameter="operator=loop.narrow-carried list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=loop.narrow-carried site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: arith.trunci
// CHECK-NEXT: affine.for {{.*}} -> (i8)
// CHECK-NEXT: arith.extsi
// CHECK: arith.trunci
// CHECK-NEXT: affine.yield
// CHECK: arith.extsi
func.func @example(%x: memref<4xi8>) -> i32 {
  %start = arith.constant 0 : i32
  // expected-remark @below {{site 0: changing i32->i8 extsi}}
  // expected-remark @below {{site 1: preserving i32->i8 extui}}
  // expected-remark @below {{site 2: preserving i32->i16 extsi}}
  // expected-remark @below {{site 3: preserving i32->i16 extui}}
  %last = affine.for %i = 0 to 4 iter_args(%acc = %start) -> (i32) {
    %byte = affine.load %x[%i] : memref<4xi8>
    %term = arith.extui %byte : i8 to i32
    %next = arith.xori %acc, %term : i32
    affine.yield %next : i32
  }
  return %last : i32
}

func.func @no_site_without_carried_values(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
