// RUN: mascod-opt %s --mutate-operator="operator=arith.shift-there-and-back list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.shift-there-and-back site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extsi %[[A0]] : i8 to i16
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 12 : i16
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.shli %[[V0]], %[[V1]] : i16
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.shrsi %[[V2]], %[[V1]] : i16
// CHECK-NEXT: return %[[V3]] : i16
func.func @example(%a: i8) -> i16 {
  // expected-remark @below {{site 0: changing shli shrsi 12 i16}}
  // expected-remark @below {{site 1: preserving shli shrsi 8 i16}}
  // expected-remark @below {{site 2: preserving shli shrsi 4 i16}}
  %wide = arith.extsi %a : i8 to i16
  return %wide : i16
}

func.func @low_zeros(%a: i8) -> i8 {
  %c12 = arith.constant 12 : i8
  // expected-remark @below {{site 3: changing shli shrsi 4 i8}}
  // expected-remark @below {{site 4: preserving shrui shli 2}}
  // expected-remark @below {{site 5: changing shrui shli 3}}
  %scaled = arith.muli %a, %c12 : i8
  return %scaled : i8
}

func.func @no_site_on_floats(%a: f32) -> f32 {
  %square = arith.mulf %a, %a : f32
  return %square : f32
}
