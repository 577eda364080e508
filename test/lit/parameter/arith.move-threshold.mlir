// RUN: mascod-opt %s --mutate-parameter="operator=arith.move-threshold list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=arith.move-threshold site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.shli %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.constant 9 : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.cmpi slt, %[[V1]], %[[V2]] : i32
// CHECK-NEXT: return %[[V3]] : i1
func.func @example(%a: i32) -> i1 {
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %even = arith.shli %a, %c1 : i32
  // expected-remark @below {{site 0: preserving slt -1}}
  // expected-remark @below {{site 1: changing slt +1}}
  %small = arith.cmpi slt, %even, %c10 : i32
  return %small : i1
}

func.func @clamp(%a: i32) -> i32 {
  %c100 = arith.constant 100 : i32
  // expected-remark @below {{site 2: preserving sgt -1}}
  // expected-remark @below {{site 3: changing sgt +1}}
  %large = arith.cmpi sgt, %a, %c100 : i32
  %capped = arith.select %large, %c100, %a : i32
  return %capped : i32
}

func.func @floats(%a: f32) -> i1 {
  %c2p0 = arith.constant 2.0 : f32
  %squashed = math.tanh %a : f32
  // expected-remark @below {{site 4: changing ogt down}}
  // expected-remark @below {{site 5: preserving ogt up}}
  %large = arith.cmpf ogt, %squashed, %c2p0 : f32
  return %large : i1
}

func.func @no_site_on_equality(%a: i32) -> i1 {
  %c10 = arith.constant 10 : i32
  %same = arith.cmpi eq, %a, %c10 : i32
  return %same : i1
}
