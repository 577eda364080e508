// RUN: mascod-opt %s --mutate-operator="operator=arith.expand-bitwise list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.expand-bitwise site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32, %[[A1:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.andi %[[A0]], %[[A1]] : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 1 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.shli %[[V0]], %[[V1]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.xori %[[A0]], %[[A1]] : i32
// CHECK-NEXT: %[[V4:[^ ,:]+]] = arith.addi %[[V3]], %[[V2]] : i32
// CHECK-NEXT: return %[[V4]] : i32
func.func @example(%a: i32, %b: i32) -> i32 {
  // expected-remark @below {{site 0: preserving addi by carry}}
  // expected-remark @below {{site 1: changing addi by carry}}
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}

func.func @vectors(%a: vector<4xi8>, %b: vector<4xi8>) -> vector<4xi8> {
  // expected-remark @below {{site 2: preserving xori by subi}}
  // expected-remark @below {{site 3: changing xori by subi}}
  %different = arith.xori %a, %b : vector<4xi8>
  return %different : vector<4xi8>
}

func.func @no_site_on_equal_operands(%a: i32) -> i32 {
  %twice = arith.addi %a, %a : i32
  return %twice : i32
}
