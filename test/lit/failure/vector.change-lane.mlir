// RUN: mascod-opt %s --mutate-failure="operator=vector.change-lane list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=vector.change-lane site=0" | FileCheck %s
// RUN: mascod-opt %s --mutate-failure="operator=vector.change-lane site=0" | not mlir-opt 2>&1 | FileCheck %s --check-prefix=ERROR

// ERROR: expected position attribute #1 to be

// CHECK-LABEL: @example(
// CHECK: vector.extract %{{.*}}[4]
func.func @example(%x: vector<4xi32>) -> i32 {
  // expected-remark @below {{site 0: invalid static_position+1}}
  %last = vector.extract %x[3] : i32 from vector<4xi32>
  return %last : i32
}

func.func @shuffle(%x: vector<2xi32>, %y: vector<2xi32>) -> vector<2xi32> {
  // expected-remark @below {{site 1: changing mask+1}}
  // expected-remark @below {{site 2: invalid mask+1}}
  %odd = vector.shuffle %x, %y [1, 3] : vector<2xi32>, vector<2xi32>
  return %odd : vector<2xi32>
}

func.func @equal_lanes(%x: vector<2xi32>) -> vector<2xi32> {
  %zeros = arith.constant dense<0> : vector<2xi32>
  // expected-remark @below {{site 3: preserving mask+1}}
  // expected-remark @below {{site 4: changing mask+1}}
  %both = vector.shuffle %zeros, %x [0, 1] : vector<2xi32>, vector<2xi32>
  return %both : vector<2xi32>
}

func.func @unread_lane(%x: vector<2xi32>, %y: vector<2xi32>) -> i32 {
  // expected-remark @below {{site 5: preserving mask+1}}
  // expected-remark @below {{site 6: changing mask+1}}
  %mixed = vector.shuffle %x, %y [1, 2] : vector<2xi32>, vector<2xi32>
  // expected-remark @below {{site 7: invalid static_position+1}}
  %second = vector.extract %mixed[1] : i32 from vector<2xi32>
  return %second : i32
}

func.func @no_site_on_a_dynamic_lane(%x: vector<4xi32>, %lane: index) -> i32 {
  %element = vector.extract %x[%lane] : i32 from vector<4xi32>
  return %element : i32
}
