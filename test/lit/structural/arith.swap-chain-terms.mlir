// RUN: mascod-opt %s --mutate-structural="operator=arith.swap-chain-terms list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=arith.swap-chain-terms site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A:[-a-z0-9_]+]]: i32, %[[B:[-a-z0-9_]+]]: i32, %[[C:[-a-z0-9_]+]]: i32
// CHECK: %[[INNER:[-a-z0-9_]+]] = arith.subi %[[C]], %[[B]]
// CHECK-NEXT: arith.addi %[[INNER]], %[[A]]
func.func @example(%a: i32, %b: i32, %c: i32) -> i32 {
  %inner = arith.subi %a, %b : i32
  // expected-remark @below {{site 0: preserving subi in addi}}
  // expected-remark @below {{site 1: changing subi in addi}}
  %outer = arith.addi %inner, %c : i32
  return %outer : i32
}

func.func @both_subtracted(%a: i32, %b: i32, %c: i32) -> i32 {
  %inner = arith.subi %a, %b : i32
  // expected-remark @below {{site 2: changing subi in subi}}
  // expected-remark @below {{site 3: preserving subi in subi}}
  %outer = arith.subi %inner, %c : i32
  return %outer : i32
}

func.func @floats_round(%a: f32, %b: f32, %c: f32) -> f32 {
  %inner = arith.addf %a, %b : f32
  // expected-remark @below {{site 4: changing addf in addf}}
  // expected-remark @below {{site 5: changing addf in addf}}
  %outer = arith.addf %inner, %c : f32
  return %outer : f32
}

func.func @no_site_on_mixed_ops(%a: i32, %b: i32, %c: i32) -> i32 {
  %inner = arith.muli %a, %b : i32
  %outer = arith.addi %inner, %c : i32
  return %outer : i32
}
