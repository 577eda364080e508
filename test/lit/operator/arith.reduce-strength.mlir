// RUN: mascod-opt %s --mutate-operator="operator=arith.reduce-strength list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.reduce-strength site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 2 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.shrsi %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]] : i32
func.func @example(%a: i8) -> i32 {
  %c4 = arith.constant 4 : i32
  %wide = arith.extui %a : i8 to i32
  // expected-remark @below {{site 0: preserving divsi->shrsi}}
  %quarter = arith.divsi %wide, %c4 : i32
  return %quarter : i32
}

func.func @may_be_negative(%a: i32) -> i32 {
  %c4 = arith.constant 4 : i32
  // expected-remark @below {{site 1: changing remsi->andi}}
  %rest = arith.remsi %a, %c4 : i32
  return %rest : i32
}

func.func @no_site_on_other_divisors(%a: i8) -> (i8, i8) {
  %c3 = arith.constant 3 : i8
  %cm128 = arith.constant -128 : i8
  %third = arith.divsi %a, %c3 : i8
  %sign = arith.divsi %a, %cm128 : i8
  return %third, %sign : i8, i8
}
