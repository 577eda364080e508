// RUN: mascod-opt %s --mutate-operator="operator=arith.offset-carried-value list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.offset-carried-value site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 0 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 4 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.constant 45 : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.addi %[[A0]], %[[V3]] : i32
// CHECK-NEXT: %[[V5:[^ ,:]+]] = scf.for %[[A1:[^ ,:]+]] = %[[V0]] to %[[V1]] step %[[V2]] iter_args(%[[A2:[^ ,:]+]] = %[[V4]]) -> (i32)  : i32 {
// CHECK-NEXT: %[[V6:[^ ,:]+]] = arith.addi %[[A2]], %[[A1]] : i32
// CHECK-NEXT: scf.yield %[[V6]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: %[[V7:[^ ,:]+]] = arith.constant 45 : i32
// CHECK-NEXT: %[[V8:[^ ,:]+]] = arith.subi %[[V5]], %[[V7]] : i32
// CHECK-NEXT: return %[[V8]] : i32
func.func @example(%a: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c1 = arith.constant 1 : i32
  // expected-remark @below {{site 0: preserving start}}
  // expected-remark @below {{site 1: preserving each step}}
  // expected-remark @below {{site 2: changing each step}}
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %a) -> (i32) : i32 {
    %next = arith.addi %acc, %i : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

func.func @not_a_sum(%a: i32, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  // expected-remark @below {{site 3: changing start}}
  %hash = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %a) -> (i32) : i32 {
    %next = arith.xori %acc, %i : i32
    scf.yield %next : i32
  }
  return %hash : i32
}

func.func @no_site_on_floats(%a: f32) -> f32 {
  %power = affine.for %i = 0 to 4 iter_args(%acc = %a) -> (f32) {
    %next = arith.addf %acc, %a : f32
    affine.yield %next : f32
  }
  return %power : f32
}
