// RUN: mascod-opt %s --mutate-operator="operator=math.drop-abs list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=math.drop-abs site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = math.exp %[[A0]] : f32
// CHECK-NEXT: return %[[V0]] : f32
func.func @example(%a: f32) -> f32 {
  %power = math.exp %a : f32
  // expected-remark @below {{site 0: preserving absf}}
  %size = math.absf %power : f32
  return %size : f32
}

func.func @may_be_negative(%a: i32) -> i32 {
  // expected-remark @below {{site 1: changing absi}}
  %size = math.absi %a : i32
  return %size : i32
}

func.func @no_site_on_negation(%a: f32) -> f32 {
  %opposite = arith.negf %a : f32
  return %opposite : f32
}
