// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-operands list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-operands site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.subi %[[A1]], %[[A0]] : i32
// CHECK-NEXT: return %[[V0]] : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: changing subi}}
  %difference = arith.subi %a, %b : i32
  return %difference : i32
}

func.func @commutes(%a: f32, %b: f32) -> f32 {
  // expected-remark @below {{site 1: preserving mulf}}
  %product = arith.mulf %a, %b : f32
  return %product : f32
}

func.func @predicates(%a: i32, %b: i32) -> (i1, i1) {
  // expected-remark @below {{site 2: preserving eq}}
  %same = arith.cmpi eq, %a, %b : i32
  // expected-remark @below {{site 3: changing slt}}
  %less = arith.cmpi slt, %a, %b : i32
  return %same, %less : i1, i1
}

func.func @no_site_on_equal_operands(%a: i32) -> i32 {
  %twice = arith.addi %a, %a : i32
  return %twice : i32
}
