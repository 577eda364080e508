// RUN: mascod-opt %s --mutate-structural="operator=vector.shuffle-around list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=vector.shuffle-around site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: %[[IN:[-a-z0-9_]+]] = vector.shuffle %{{[^ ]+}}, %{{[^ ]+}} {{\[}}[[#FIRST:]],
// CHECK-NEXT: %[[OUT:[-a-z0-9_]+]] = math.absi %[[IN]]
// CHECK-NEXT: vector.shuffle %[[OUT]], %[[OUT]] {{\[}}[[#3 - FIRST]],
func.func @example(%x: vector<3xi32>) -> vector<3xi32> {
  // expected-remark @below {{site 0: preserving}}
  // expected-remark @below {{site 1: changing}}
  %y = math.absi %x : vector<3xi32>
  return %y : vector<3xi32>
}

func.func @no_site_on_scalable_vector(%x: vector<[4]xi32>) -> vector<[4]xi32> {
  %y = math.absi %x : vector<[4]xi32>
  return %y : vector<[4]xi32>
}
