// RUN: mascod-opt %s --mutate-operator="operator=arith.reassociate list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.reassociate site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32, %[[A2:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.subi %[[A2]], %[[A1]] : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.subi %[[A0]], %[[V0]] : i32
// CHECK-NEXT: return %[[V1]] : i32
func.func @example(%a: i32, %b: i32, %d: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  // expected-remark @below {{site 0: preserving subi of addi}}
  // expected-remark @below {{site 1: changing subi of addi}}
  %rest = arith.subi %sum, %d : i32
  return %rest : i32
}

func.func @no_site_with_flags(%a: i32, %b: i32, %d: i32) -> i32 {
  %sum = arith.addi %a, %b overflow<nsw> : i32
  %rest = arith.subi %sum, %d : i32
  return %rest : i32
}
