// RUN: mascod-opt %s --mutate-operator="operator=arith.toggle-strictness list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.toggle-strictness site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.cmpi sle, %[[A0]], %[[A1]] : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.select %[[V0]], %[[A0]], %[[A1]] : i32
// CHECK-NEXT: return %[[V1]] : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving slt->sle}}
  %less = arith.cmpi slt, %a, %b : i32
  %least = arith.select %less, %a, %b : i32
  return %least : i32
}

func.func @picks_others(%a: i32, %b: i32, %d: i32) -> i32 {
  // expected-remark @below {{site 1: changing slt->sle}}
  %less = arith.cmpi slt, %a, %b : i32
  %picked = arith.select %less, %a, %d : i32
  return %picked : i32
}

func.func @never_equal(%a: i32) -> i1 {
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %even = arith.shli %a, %c1 : i32
  // expected-remark @below {{site 2: preserving slt->sle}}
  %less = arith.cmpi slt, %even, %c7 : i32
  return %less : i1
}

func.func @zeros_differ(%a: f32) -> f32 {
  %c0p0 = arith.constant 0.0 : f32
  // expected-remark @below {{site 3: changing olt->ole}}
  %less = arith.cmpf olt, %a, %c0p0 : f32
  %least = arith.select %less, %a, %c0p0 : f32
  return %least : f32
}

func.func @no_site_on_equality(%a: i32, %b: i32) -> i1 {
  %same = arith.cmpi eq, %a, %b : i32
  return %same : i1
}
