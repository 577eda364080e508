// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-rounding list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-rounding site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 3 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.floordivsi %[[V1]], %[[V0]] : i32
// CHECK-NEXT: return %[[V2]] : i32
func.func @example(%a: i8) -> i32 {
  %c3 = arith.constant 3 : i32
  %wide = arith.extui %a : i8 to i32
  // expected-remark @below {{site 0: preserving divsi->floordivsi}}
  // expected-remark @below {{site 1: changing divsi->ceildivsi}}
  %third = arith.divsi %wide, %c3 : i32
  return %third : i32
}

func.func @may_be_negative(%a: i8) -> i32 {
  %c3 = arith.constant 3 : i32
  %wide = arith.extsi %a : i8 to i32
  // expected-remark @below {{site 2: changing divsi->floordivsi}}
  // expected-remark @below {{site 3: changing divsi->ceildivsi}}
  %third = arith.divsi %wide, %c3 : i32
  return %third : i32
}

func.func @floats(%a: f32) -> f32 {
  %size = math.absf %a : f32
  // expected-remark @below {{site 4: preserving trunc->floor}}
  %whole = math.trunc %size : f32
  return %whole : f32
}

func.func @no_site_on_remainder(%a: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %rest = arith.remsi %a, %c3 : i32
  return %rest : i32
}
