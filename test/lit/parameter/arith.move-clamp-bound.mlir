// RUN: mascod-opt %s --mutate-parameter="operator=arith.move-clamp-bound list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.move-clamp-bound site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 254 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.minsi %[[V0]], %[[V1]] : i32
// CHECK-NEXT: return %[[V2]] : i32
func.func @example(%a: i8) -> i32 {
  %c255 = arith.constant 255 : i32
  %wide = arith.extui %a : i8 to i32
  // expected-remark @below {{site 0: changing minsi -1}}
  // expected-remark @below {{site 1: preserving minsi +1}}
  %capped = arith.minsi %wide, %c255 : i32
  return %capped : i32
}

func.func @does_not_wrap(%a: i8) -> i8 {
  %c127 = arith.constant 127 : i8
  // expected-remark @below {{site 2: changing minsi -1}}
  %capped = arith.minsi %a, %c127 : i8
  return %capped : i8
}

func.func @floats(%a: f32) -> f32 {
  %c0p0 = arith.constant 0.0 : f32
  %square = arith.mulf %a, %a : f32
  // expected-remark @below {{site 3: preserving maximumf down}}
  // expected-remark @below {{site 4: changing maximumf up}}
  %positive = arith.maximumf %square, %c0p0 : f32
  return %positive : f32
}

func.func @no_site_without_constant(%a: i32, %b: i32) -> i32 {
  %least = arith.minsi %a, %b : i32
  return %least : i32
}
