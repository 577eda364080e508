// RUN: mascod-opt %s --mutate-failure="operator=arith.decrement-divisor list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=arith.decrement-divisor site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[TOTAL:[^:]*]]: i32, %[[COUNT:[^:]*]]: i32
// CHECK-NEXT: %[[ONE:.*]] = arith.constant 1 : i32
// CHECK-NEXT: %[[LESS:.*]] = arith.subi %[[COUNT]], %[[ONE]]
// CHECK-NEXT: arith.divui %[[TOTAL]], %[[LESS]]
func.func @example(%total: i32, %count: i32) -> i32 {
  // expected-remark @below {{site 0: failing}}
  %mean = arith.divui %total, %count : i32
  return %mean : i32
}

func.func @at_least_two(%total: i32, %count: i32) -> i32 {
  %two = arith.constant 2 : i32
  %safe = arith.maxui %count, %two : i32
  // expected-remark @below {{site 1: changing}}
  %mean = arith.divui %total, %safe : i32
  return %mean : i32
}

func.func @no_site_on_floats(%total: f32, %count: f32) -> f32 {
  %mean = arith.divf %total, %count : f32
  return %mean : f32
}
