// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-addend list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.change-addend site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 12 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 4 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.muli %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.constant 7 : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.addi %[[V2]], %[[V3]] : i32
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.shrsi %[[V4]], %[[V1]] : i32
// CHECK-NEXT: return %[[V5]] : i32
func.func @example(%a: i32) -> i32 {
  %c12 = arith.constant 12 : i32
  %c8 = arith.constant 8 : i32
  %c4 = arith.constant 4 : i32
  %scaled = arith.muli %a, %c12 : i32
  // expected-remark @below {{site 0: changing addi -1}}
  // expected-remark @below {{site 1: preserving addi +1}}
  %biased = arith.addi %scaled, %c8 : i32
  %rounded = arith.shrsi %biased, %c4 : i32
  return %rounded : i32
}

func.func @no_site_without_constant(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
