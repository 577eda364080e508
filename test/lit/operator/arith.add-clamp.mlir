// RUN: mascod-opt %s --mutate-operator="operator=arith.add-clamp list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.add-clamp site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i16
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 15 : i16
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.minsi %[[V0]], %[[V1]] : i16
// CHECK-NEXT: return %[[V2]] : i16
func.func @example(%a: i8) -> i16 {
  // expected-remark @below {{site 0: changing minsi 15 i16}}
  // expected-remark @below {{site 1: changing minsi 127 i16}}
  // expected-remark @below {{site 2: preserving minsi 255 i16}}
  // expected-remark @below {{site 3: preserving minsi 4095 i16}}
  // expected-remark @below {{site 4: preserving maxsi 0 i16}}
  %wide = arith.extui %a : i8 to i16
  return %wide : i16
}

func.func @floats(%a: f32, %b: f32) -> (f32, f32) {
  // expected-remark @below {{site 5: preserving maximumf 0}}
  %square = arith.mulf %a, %a : f32
  // expected-remark @below {{site 6: changing maximumf 0}}
  %product = arith.mulf %a, %b : f32
  return %square, %product : f32, f32
}

func.func @no_site_on_index(%a: index) -> index {
  %square = arith.muli %a, %a : index
  return %square : index
}
