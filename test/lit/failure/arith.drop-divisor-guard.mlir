// RUN: mascod-opt %s --mutate-failure="operator=arith.drop-divisor-guard list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=arith.drop-divisor-guard site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[TOTAL:[^:]*]]: i32, %[[COUNT:[^:]*]]: i32
// CHECK-NEXT: arith.divsi %[[TOTAL]], %[[COUNT]]
func.func @example(%total: i32, %count: i32) -> i32 {
  %one = arith.constant 1 : i32
  %safe = arith.maxsi %count, %one : i32
  // expected-remark @below {{site 0: failing maxsi}}
  %mean = arith.divsi %total, %safe : i32
  return %mean : i32
}

func.func @never_acts(%total: i32, %byte: i8) -> i32 {
  %one = arith.constant 1 : i32
  %wide = arith.extui %byte : i8 to i32
  %count = arith.addi %wide, %one : i32
  %safe = arith.maxsi %count, %one : i32
  // expected-remark @below {{site 1: preserving maxsi}}
  %mean = arith.divsi %total, %safe : i32
  return %mean : i32
}

func.func @no_site_without_a_guard(%total: i32, %count: i32) -> i32 {
  %mean = arith.divsi %total, %count : i32
  return %mean : i32
}
