// RUN: mascod-opt %s --mutate-syntactic="operator=constant.hoist list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=constant.hoist site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: affine.for
func.func @example(%buffer: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    // expected-remark @below {{site 0: preserving out of region}}
    %three = arith.constant 3 : i32
    affine.store %three, %buffer[%i] : memref<4xi32>
  }
  return
}

func.func @to_the_top(%a: i32) -> i32 {
  %twice = arith.addi %a, %a : i32
  // expected-remark @below {{site 1: preserving to top}}
  %one = arith.constant 1 : i32
  %odd = arith.ori %twice, %one : i32
  return %odd : i32
}

func.func @no_site_at_the_top() -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  return %one, %two : i32, i32
}
