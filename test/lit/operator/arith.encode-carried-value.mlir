// RUN: mascod-opt %s --mutate-operator="operator=arith.encode-carried-value list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.encode-carried-value site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 11 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.addi %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.constant 90 : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.xori %[[V1]], %[[V2]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = affine.for %[[A1:[^ ,:]+]] = 0 to 4 iter_args(%[[A2:[^ ,:]+]] = %[[V3]]) -> (i32) {
// CHECK-NEXT: %[[V5:[^ ,:]+]] = arith.constant 90 : i32
// CHECK-NEXT: %[[V6:[^ ,:]+]] = arith.xori %[[A2]], %[[V5]] : i32
// CHECK-NEXT: %[[V7:[^ ,:]+]] = arith.constant 11 : i32
// CHECK-NEXT: %[[V8:[^ ,:]+]] = arith.subi %[[V6]], %[[V7]] : i32
// CHECK-NEXT: %[[V9:[^ ,:]+]] = arith.muli %[[V8]], %[[A0]] : i32
// CHECK-NEXT: %[[V10:[^ ,:]+]] = arith.constant 11 : i32
// CHECK-NEXT: %[[V11:[^ ,:]+]] = arith.addi %[[V9]], %[[V10]] : i32
// CHECK-NEXT: %[[V12:[^ ,:]+]] = arith.constant 90 : i32
// CHECK-NEXT: %[[V13:[^ ,:]+]] = arith.xori %[[V11]], %[[V12]] : i32
// CHECK-NEXT: affine.yield %[[V13]] : i32
// CHECK-NEXT: }
// CHECK-NEXT: %[[V14:[^ ,:]+]] = arith.constant 90 : i32
// CHECK-NEXT: %[[V15:[^ ,:]+]] = arith.xori %[[V4]], %[[V14]] : i32
// CHECK-NEXT: %[[V16:[^ ,:]+]] = arith.constant 11 : i32
// CHECK-NEXT: %[[V17:[^ ,:]+]] = arith.subi %[[V15]], %[[V16]] : i32
// CHECK-NEXT: return %[[V17]] : i32
func.func @example(%a: i32) -> i32 {
  // expected-remark @below {{site 0: preserving addi xori}}
  // expected-remark @below {{site 1: changing addi xori}}
  // expected-remark @below {{site 2: preserving xori addi}}
  // expected-remark @below {{site 3: changing xori addi}}
  // expected-remark @below {{site 4: preserving subi xori}}
  // expected-remark @below {{site 5: changing subi xori}}
  %power = affine.for %i = 0 to 4 iter_args(%acc = %a) -> (i32) {
    %next = arith.muli %acc, %a : i32
    affine.yield %next : i32
  }
  return %power : i32
}

func.func @no_site_if_never_updated(%a: i32) -> i32 {
  %same = affine.for %i = 0 to 4 iter_args(%acc = %a) -> (i32) {
    affine.yield %acc : i32
  }
  return %same : i32
}
