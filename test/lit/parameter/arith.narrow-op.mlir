// RUN: mascod-opt %s --mutate-parameter="operator=arith.narrow-op list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.narrow-op site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i8, %[[A1:[^ ,:]+]]: i8
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.extui %[[A0]] : i8 to i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.extui %[[A1]] : i8 to i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.trunci %[[V1]] : i32 to i8
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.trunci %[[V0]] : i32 to i8
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.muli %[[V3]], %[[V2]] : i8
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.extsi %[[V4]] : i8 to i32
// CHECK-NEXT: return %[[V5]] : i32
func.func @example(%a: i8, %b: i8) -> i32 {
  %left = arith.extui %a : i8 to i32
  %right = arith.extui %b : i8 to i32
  // expected-remark @below {{site 0: changing muli extsi i32->i8}}
  // expected-remark @below {{site 1: changing muli extsi i32->i16}}
  // expected-remark @below {{site 2: changing muli extui i32->i8}}
  // expected-remark @below {{site 3: preserving muli extui i32->i16}}
  %product = arith.muli %left, %right : i32
  return %product : i32
}

func.func @no_site_on_bytes(%a: i8, %b: i8) -> i8 {
  %product = arith.muli %a, %b : i8
  return %product : i8
}
