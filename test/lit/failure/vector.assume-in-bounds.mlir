// RUN: mascod-opt %s --mutate-failure="operator=vector.assume-in-bounds list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=vector.assume-in-bounds site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: vector.transfer_read {{.*}} {in_bounds = [true]}
func.func @example(%x: tensor<6xf32>, %pad: f32) -> vector<4xf32> {
  %start = arith.constant 4 : index
  // expected-remark @below {{site 0: failing}}
  %tail = vector.transfer_read %x[%start], %pad : tensor<6xf32>, vector<4xf32>
  return %tail : vector<4xf32>
}

func.func @fits(%x: tensor<6xf32>, %pad: f32) -> vector<4xf32> {
  %start = arith.constant 2 : index
  // expected-remark @below {{site 1: preserving}}
  %tail = vector.transfer_read %x[%start], %pad : tensor<6xf32>, vector<4xf32>
  return %tail : vector<4xf32>
}

func.func @no_site_when_marked(%x: tensor<6xf32>, %at: index, %pad: f32) -> vector<4xf32> {
  %lanes = vector.transfer_read %x[%at], %pad {in_bounds = [true]} : tensor<6xf32>, vector<4xf32>
  return %lanes : vector<4xf32>
}
