// mascod-opt is an ordinary mlir-opt: upstream passes run alone, and in one
// pipeline with ours.

// RUN: mascod-opt %s --canonicalize | FileCheck %s
// RUN: mascod-opt %s --pass-pipeline="builtin.module(mutate-syntactic{operator=value.add-dead-op},canonicalize)" | FileCheck %s

// CHECK-LABEL: @plus_zero(
// CHECK-SAME: %[[A:.*]]: i32
// CHECK-NEXT: return %[[A]]
func.func @plus_zero(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}
