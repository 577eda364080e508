// RUN: mascod-opt %s --mutate-syntactic="operator=value.add-dead-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-syntactic="operator=value.add-dead-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: = arith.{{[a-z]+}} %[[SUM]], %
// CHECK-NEXT: return %[[SUM]]
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving}}
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}

func.func @tosa(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @below {{site 1: preserving}}
  %size = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
  return %size : tensor<4xf32>
}

func.func @no_site_where_shapes_may_differ(%x: tensor<?xf32>) -> tensor<?xf32> {
  %negated = arith.negf %x : tensor<?xf32>
  return %negated : tensor<?xf32>
}
