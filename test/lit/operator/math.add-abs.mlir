// RUN: mascod-opt %s --mutate-operator="operator=math.add-abs list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=math.add-abs site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: f32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.mulf %[[A0]], %[[A0]] : f32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = math.absf %[[V0]] : f32
// CHECK-NEXT: return %[[V1]] : f32
func.func @example(%a: f32) -> f32 {
  // expected-remark @below {{site 0: preserving absf}}
  %square = arith.mulf %a, %a : f32
  return %square : f32
}

func.func @integer_square_wraps(%a: i32) -> i32 {
  // expected-remark @below {{site 1: changing absi i32}}
  %square = arith.muli %a, %a : i32
  return %square : i32
}

func.func @may_be_negative_zero(%a: f32) -> f32 {
  // expected-remark @below {{site 2: changing absf}}
  %root = math.sqrt %a : f32
  return %root : f32
}

func.func @no_site_on_integer_matrices(%a: vector<2x2xi8>) -> vector<2x2xi8> {
  %twice = arith.addi %a, %a : vector<2x2xi8>
  return %twice : vector<2x2xi8>
}

func.func @no_site_on_bits(%a: i1, %b: i1) -> i1 {
  %both = arith.andi %a, %b : i1
  return %both : i1
}
