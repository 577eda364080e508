// RUN: mascod-opt %s --mutate-syntactic="operator=constant.sink list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=constant.sink site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.constant 3
func.func @example(%buffer: memref<4xi32>) {
  // expected-remark @below {{site 0: preserving into block}}
  %three = arith.constant 3 : i32
  affine.for %i = 0 to 4 {
    affine.store %three, %buffer[%i] : memref<4xi32>
  }
  return
}

func.func @to_the_use(%a: i32) -> i32 {
  // expected-remark @below {{site 1: preserving to use}}
  %one = arith.constant 1 : i32
  %twice = arith.addi %a, %a : i32
  %odd = arith.ori %twice, %one : i32
  return %odd : i32
}

func.func @no_site_with_uses_in_two_blocks(%c: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.cond_br %c, ^first, ^second
^first:
  return %one : i32
^second:
  return %one : i32
}
