// RUN: mascod-opt %s --mutate-operator="operator=math.swap-function list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=math.swap-function site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = math.cos %[[A0]] : f32
// CHECK-NEXT: return %[[V0]] : f32
func.func @example(%a: f32) -> f32 {
  // expected-remark @below {{site 0: changing sin->cos}}
  %wave = math.sin %a : f32
  return %wave : f32
}

func.func @no_site_without_a_partner(%a: f32) -> f32 {
  %angle = math.atan %a : f32
  return %angle : f32
}
