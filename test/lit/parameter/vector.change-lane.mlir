// RUN: mascod-opt %s --mutate-parameter="operator=vector.change-lane list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-parameter="operator=vector.change-lane site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: vector.shuffle %{{[^ ]+}}, %{{[^ ]+}} [1, 3, 4]
func.func @example(%x: vector<3xi32>) -> vector<3xi32> {
  %zeros = arith.constant dense<0> : vector<3xi32>
  // expected-remark @below {{site 0: preserving +1}}
  // expected-remark @below {{site 1: changing +1}}
  // expected-remark @below {{site 2: changing +1}}
  %shifted = vector.shuffle %zeros, %x [0, 3, 4] : vector<3xi32>, vector<3xi32>
  return %shifted : vector<3xi32>
}

func.func @no_site_on_last_lanes(%x: vector<3xi32>) -> vector<3xi32> {
  %zeros = arith.constant dense<0> : vector<3xi32>
  %shifted = vector.shuffle %zeros, %x [2, 5, 5] : vector<3xi32>, vector<3xi32>
  return %shifted : vector<3xi32>
}
