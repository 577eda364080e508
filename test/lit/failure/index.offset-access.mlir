// RUN: mascod-opt %s --mutate-failure="operator=index.offset-access list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-failure="operator=index.offset-access site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: affine.load %{{.*}}[%{{.*}} + 1]
func.func @example(%buffer: memref<4xi32>) {
  affine.for %i = 1 to 4 {
    // expected-remark @below {{site 0: failing +1}}
    // expected-remark @below {{site 1: changing -1}}
    %element = affine.load %buffer[%i] : memref<4xi32>
  }
  return
}

func.func @masked(%table: tensor<8xi32>, %key: index) -> i32 {
  %mask = arith.constant 3 : index
  %slot = arith.andi %key, %mask : index
  // expected-remark @below {{site 2: changing +1}}
  // expected-remark @below {{site 3: failing -1}}
  %entry = tensor.extract %table[%slot] : tensor<8xi32>
  return %entry : i32
}

func.func @lanes_count(%buffer: memref<8xi32>) -> vector<4xi32> {
  %start = arith.constant 4 : index
  // expected-remark @below {{site 4: failing +1}}
  // expected-remark @below {{site 5: changing -1}}
  %lanes = vector.load %buffer[%start] : memref<8xi32>, vector<4xi32>
  return %lanes : vector<4xi32>
}

func.func @no_site_on_a_dynamic_shape(%buffer: memref<?xi32>, %i: index) -> i32 {
  %element = memref.load %buffer[%i] : memref<?xi32>
  return %element : i32
}
