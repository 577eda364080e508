// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.subi %[[A0]], %[[A1]] : i32
// CHECK-NEXT: return %[[V0]] : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: changing addi->subi}}
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}

func.func @parity(%a: i32, %b: i32) -> i1 {
  // expected-remark @below {{site 1: preserving addi->subi}}
  %sum = arith.addi %a, %b : i32
  %odd = arith.trunci %sum : i32 to i1
  return %odd : i1
}

func.func @no_site_with_flags(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b overflow<nsw> : i32
  return %sum : i32
}

func.func @no_site_on_odd_types(%a: i128, %b: tensor<?xi32>, %c: i1) -> (i128, tensor<?xi32>, i1) {
  %wide = arith.addi %a, %a : i128
  %dynamic = arith.addi %b, %b : tensor<?xi32>
  %bit = arith.addi %c, %c : i1
  return %wide, %dynamic, %bit : i128, tensor<?xi32>, i1
}
