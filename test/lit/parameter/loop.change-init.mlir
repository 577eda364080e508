// RUN: mascod-opt %s --mutate-parameter="operator=loop.change-init list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=loop.change-init site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[START:[-a-z0-9_]+]] = arith.constant 1 : i32
// CHECK-NEXT: iter_args(%{{[^ ]+}} = %[[START]])
func.func @example(%x: memref<4xi8>) -> i32 {
  %start = arith.constant 0 : i32
  // expected-remark @below {{site 0: preserving +1}}
  %last = affine.for %i = 0 to 4 iter_args(%acc = %start) -> (i32) {
    %byte = affine.load %x[%i] : memref<4xi8>
    %term = arith.extui %byte : i8 to i32
    %next = arith.muli %term, %term : i32
    affine.yield %next : i32
  }
  return %last : i32
}

func.func @read(%x: memref<4xi8>) -> i32 {
  %start = arith.constant 0 : i32
  // expected-remark @below {{site 1: changing +1}}
  %last = affine.for %i = 0 to 4 iter_args(%acc = %start) -> (i32) {
    %byte = affine.load %x[%i] : memref<4xi8>
    %term = arith.extui %byte : i8 to i32
    %next = arith.addi %acc, %term : i32
    affine.yield %next : i32
  }
  return %last : i32
}

func.func @no_site_on_argument(%x: memref<4xi8>, %start: i32) -> i32 {
  %last = affine.for %i = 0 to 4 iter_args(%acc = %start) -> (i32) {
    %byte = affine.load %x[%i] : memref<4xi8>
    %term = arith.extui %byte : i8 to i32
    %next = arith.addi %acc, %term : i32
    affine.yield %next : i32
  }
  return %last : i32
}
