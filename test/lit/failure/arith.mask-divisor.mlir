// RUN: mascod-opt %s --mutate-failure="operator=arith.mask-divisor list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=arith.mask-divisor site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[COUNT:.*]] = arith.addi
// CHECK-NEXT: %[[MASK:.*]] = arith.constant 511 : i32
// CHECK-NEXT: %[[LOW:.*]] = arith.andi %[[COUNT]], %[[MASK]]
// CHECK-NEXT: arith.divui %{{.*}}, %[[LOW]]
func.func @example(%total: i32, %byte: i8) -> i32 {
  %one = arith.constant 1 : i32
  %wide = arith.extui %byte : i8 to i32
  %count = arith.addi %wide, %one : i32
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: failing}}
  %mean = arith.divui %total, %count : i32
  return %mean : i32
}

func.func @no_site_on_a_constant(%total: i32) -> i32 {
  %count = arith.constant 256 : i32
  %mean = arith.divui %total, %count : i32
  return %mean : i32
}
