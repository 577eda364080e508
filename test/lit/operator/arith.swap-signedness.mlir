// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-signedness list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-operator="operator=arith.swap-signedness site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK-SAME: %[[A0:[^ ,:]+]]: i32
// CHECK-NEXT: %[[V0:[^ ,:]+]] = arith.constant 255 : i32
// CHECK-NEXT: %[[V1:[^ ,:]+]] = arith.constant 10 : i32
// CHECK-NEXT: %[[V2:[^ ,:]+]] = arith.andi %[[A0]], %[[V0]] : i32
// CHECK-NEXT: %[[V3:[^ ,:]+]] = arith.divui %[[V2]], %[[V1]] : i32
// CHECK-NEXT: return %[[V3]] : i32
func.func @example(%a: i32) -> i32 {
  %c255 = arith.constant 255 : i32
  %c10 = arith.constant 10 : i32
  %byte = arith.andi %a, %c255 : i32
  // expected-remark @below {{site 0: preserving divsi->divui}}
  %tens = arith.divsi %byte, %c10 : i32
  return %tens : i32
}

func.func @may_be_negative(%a: i32) -> i32 {
  %c10 = arith.constant 10 : i32
  // expected-remark @below {{site 1: changing divsi->divui}}
  %tens = arith.divsi %a, %c10 : i32
  return %tens : i32
}

func.func @sign_copies_masked(%a: i32) -> i32 {
  %c24 = arith.constant 24 : i32
  %c255 = arith.constant 255 : i32
  // expected-remark @below {{site 2: preserving shrsi->shrui}}
  %high = arith.shrsi %a, %c24 : i32
  %byte = arith.andi %high, %c255 : i32
  return %byte : i32
}

func.func @one_sign_copy_read(%a: i32) -> i32 {
  %c25 = arith.constant 25 : i32
  %c255 = arith.constant 255 : i32
  // expected-remark @below {{site 3: changing shrsi->shrui}}
  %high = arith.shrsi %a, %c25 : i32
  %byte = arith.andi %high, %c255 : i32
  return %byte : i32
}

func.func @carried_sum_wraps(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %c0) -> (i32) : i32 {
    // expected-remark @below {{site 4: preserving divsi->divui}}
    %half = arith.divsi %i, %c2 : i32
    %next = arith.addi %acc, %half : i32
    scf.yield %next : i32
  }
  // expected-remark @below {{site 5: changing divsi->divui}}
  %mean = arith.divsi %sum, %c2 : i32
  return %mean : i32
}

func.func @triangular_counter(%out: memref<4xindex>) -> memref<4xindex> {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      // expected-remark @below {{site 6: preserving divsi->divui}}
      %half = arith.divsi %j, %c2 : index
      affine.store %half, %out[%j] : memref<4xindex>
    }
  }
  return %out : memref<4xindex>
}

func.func @no_site_on_signless_op(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
