// RUN: mascod-opt %s --mutate-structural="operator=loop.reverse-order list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=loop.reverse-order site=0" | FileCheck %s

// CHECK: affine_map<(d0) -> (-d0 + 7)>
// CHECK: affine.for %[[I:[-a-z0-9_]+]] = 0 to 8
// CHECK-NEXT: %[[BACK:[-a-z0-9_]+]] = affine.apply #{{.*}}(%[[I]])
// CHECK-NEXT: affine.load %{{[^ ]+}}{{\[}}%[[BACK]]]
func.func @example(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 0: preserving affine}}
  // expected-remark @below {{site 1: failing affine}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @recurrence(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 2: changing affine}}
  // expected-remark @below {{site 3: failing affine}}
  affine.for %i = 1 to 8 {
    %x = affine.load %a[%i - 1] : memref<8xi32>
    affine.store %x, %a[%i] : memref<8xi32>
  }
  return
}

func.func @integer_sum(%x: tensor<8xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 8 : index
  // expected-remark @below {{site 4: preserving scf with iter_args}}
  // expected-remark @below {{site 5: failing scf with iter_args}}
  %total = scf.for %i = %c0 to %end step %step iter_args(%acc = %start) -> (i32) {
    %term = tensor.extract %x[%i] : tensor<8xi32>
    %sum = arith.addi %acc, %term : i32
    scf.yield %sum : i32
  }
  return %total : i32
}

func.func @float_sum(%x: tensor<8xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 8 : index
  // expected-remark @below {{site 6: changing scf with iter_args}}
  // expected-remark @below {{site 7: failing scf with iter_args}}
  %total = scf.for %i = %c0 to %end step %step iter_args(%acc = %start) -> (f32) {
    %term = tensor.extract %x[%i] : tensor<8xf32>
    %sum = arith.addf %acc, %term : f32
    scf.yield %sum : f32
  }
  return %total : f32
}

func.func @updates_commute(%keys: memref<8xindex>, %bins: memref<4xi32>, %weight: i32) {
  // expected-remark @below {{site 8: preserving affine}}
  affine.for %i = 0 to 7 {
    %key = affine.load %keys[%i] : memref<8xindex>
    %old = memref.load %bins[%key] : memref<4xi32>
    %new = arith.addi %old, %weight : i32
    memref.store %new, %bins[%key] : memref<4xi32>
  }
  return
}

func.func @update_may_overflow(%keys: memref<8xindex>, %bins: memref<4xi32>, %weight: i32) {
  // expected-remark @below {{site 9: changing affine}}
  affine.for %i = 0 to 7 {
    %key = affine.load %keys[%i] : memref<8xindex>
    %old = memref.load %bins[%key] : memref<4xi32>
    %new = arith.addi %old, %weight overflow<nsw> : i32
    memref.store %new, %bins[%key] : memref<4xi32>
  }
  return
}

func.func @too_long_to_trace(%a: memref<1000xi32>, %b: memref<1000xi32>) {
  // expected-remark @below {{site 10: preserving affine}}
  affine.for %i = 0 to 1000 {
    %x = affine.load %a[%i] : memref<1000xi32>
    affine.store %x, %b[%i] : memref<1000xi32>
  }
  return
}

func.func @long_recurrence(%a: memref<1000xi32>, %b: memref<1000xi32>) {
  // expected-remark @below {{site 11: changing affine}}
  affine.for %i = 1 to 1000 {
    %x = affine.load %a[%i - 1] : memref<1000xi32>
    affine.store %x, %a[%i] : memref<1000xi32>
  }
  return
}

func.func private @arguments_may_alias(%a: memref<8xi32>, %b: memref<8xi32>) {
  // expected-remark @below {{site 12: changing affine}}
  // expected-remark @below {{site 13: failing affine}}
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}

func.func @no_site_on_unknown_bound(%a: memref<8xi32>, %b: memref<8xi32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
