// RUN: mascod-opt %s --mutate-operator="operator=vector.swap-combiner list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=vector.swap-combiner site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: vector<4xi32>
// CHECK-NEXT: %[[V0:[^ ,:]+]] = vector.reduction <maxsi>, %[[A0]] : vector<4xi32> into i32
// CHECK-NEXT: return %[[V0]] : i32
func.func @example(%a: vector<4xi32>) -> i32 {
  // expected-remark @below {{site 0: changing minsi->maxsi}}
  // expected-remark @below {{site 1: changing minsi->minui}}
  %least = vector.reduction <minsi>, %a : vector<4xi32> into i32
  return %least : i32
}

func.func @never_negative(%a: vector<4xi8>) -> i32 {
  %wide = arith.extui %a : vector<4xi8> to vector<4xi32>
  // expected-remark @below {{site 2: changing minsi->maxsi}}
  // expected-remark @below {{site 3: preserving minsi->minui}}
  %least = vector.reduction <minsi>, %wide : vector<4xi32> into i32
  return %least : i32
}

func.func @no_site_on_products(%a: vector<4xf32>) -> f32 {
  %product = vector.reduction <mul>, %a : vector<4xf32> into f32
  return %product : f32
}
