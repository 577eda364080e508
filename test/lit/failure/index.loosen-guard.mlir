// RUN: mascod-opt %s --mutate-failure="operator=index.loosen-guard list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=index.loosen-guard site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[MASK:.*]] = arith.constant 15 : index
// CHECK: arith.andi %{{.*}}, %[[MASK]]
func.func @example(%table: tensor<8xi32>, %key: index) -> i32 {
  %mask = arith.constant 7 : index
  // expected-remark @below {{site 0: failing andi}}
  %slot = arith.andi %key, %mask : index
  %entry = tensor.extract %table[%slot] : tensor<8xi32>
  return %entry : i32
}

func.func @stays_inside(%table: tensor<8xi32>, %key: i32) -> i32 {
  %last = arith.constant 6 : i32
  // expected-remark @below {{site 1: changing minui}}
  %clamped = arith.minui %key, %last : i32
  %slot = arith.index_cast %clamped : i32 to index
  %entry = tensor.extract %table[%slot] : tensor<8xi32>
  return %entry : i32
}

func.func @never_acts(%table: tensor<8xi32>, %key: i3) -> i32 {
  %mask = arith.constant 7 : index
  %wide = arith.index_castui %key : i3 to index
  // expected-remark @below {{site 2: preserving andi}}
  %slot = arith.andi %wide, %mask : index
  %entry = tensor.extract %table[%slot] : tensor<8xi32>
  return %entry : i32
}

func.func @no_site_without_an_access(%key: i32) -> i32 {
  %mask = arith.constant 7 : i32
  %low = arith.andi %key, %mask : i32
  return %low : i32
}
