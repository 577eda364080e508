// RUN: mascod-opt %s --mutate-operator="operator=arith.expand-to-select list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.expand-to-select site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.cmpi slt, %[[A0]], %[[A1]] : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.select %[[V0]], %[[A0]], %[[A1]] : i32
// CHECK-NEXT: return %[[V1]] : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving minsi->slt}}
  // expected-remark @below {{site 1: changing minsi->slt}}
  // expected-remark @below {{site 2: preserving minsi->sgt}}
  // expected-remark @below {{site 3: changing minsi->sgt}}
  %least = arith.minsi %a, %b : i32
  return %least : i32
}

func.func @nan_needs_the_second_arm(%a: f32) -> f32 {
  %c1p0 = arith.constant 1.0 : f32
  // expected-remark @below {{site 4: changing maximumf->ogt}}
  // expected-remark @below {{site 5: preserving maximumf->ogt}}
  %large = arith.maximumf %a, %c1p0 : f32
  return %large : f32
}

func.func @negative_zero_gets_through(%a: f32) -> f32 {
  %c0p0 = arith.constant 0.0 : f32
  // expected-remark @below {{site 6: changing maximumf->ogt}}
  // expected-remark @below {{site 7: changing maximumf->ogt}}
  %positive = arith.maximumf %a, %c0p0 : f32
  return %positive : f32
}

func.func @no_site_on_equal_operands(%a: i32) -> i32 {
  %least = arith.minsi %a, %a : i32
  return %least : i32
}
