// RUN: mascod-opt %s --mutate-operator="operator=arith.drop-clamp list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.drop-clamp site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: return %[[V0]] : i32
func.func @example(%a: i8) -> i32 {
  %c255 = arith.constant 255 : i32
  %wide = arith.extui %a : i8 to i32
  // expected-remark @below {{site 0: preserving minsi}}
  %capped = arith.minsi %wide, %c255 : i32
  return %capped : i32
}

func.func @reached(%a: i8) -> i32 {
  %c254 = arith.constant 254 : i32
  %wide = arith.extui %a : i8 to i32
  // expected-remark @below {{site 1: changing minsi}}
  %capped = arith.minsi %wide, %c254 : i32
  return %capped : i32
}

func.func @root_of_negative_zero(%a: f32) -> f32 {
  %c0p0 = arith.constant 0.0 : f32
  %root = math.sqrt %a : f32
  // expected-remark @below {{site 2: changing maximumf}}
  %positive = arith.maximumf %root, %c0p0 : f32
  return %positive : f32
}

func.func @no_site_without_constant(%a: i32, %b: i32) -> i32 {
  %least = arith.minsi %a, %b : i32
  return %least : i32
}
