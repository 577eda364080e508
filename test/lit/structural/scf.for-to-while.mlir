// RUN: mascod-opt %s --mutate-structural="operator=scf.for-to-while list-sites" -verify-diagnostics -o /dev/null
// RUN: mascod-opt %s --mutate-structural="operator=scf.for-to-while site=0" | FileCheck %s

// CHECK-LABEL: @example(
// CHECK: scf.while (%[[I:[-a-z0-9_]+]] =
// CHECK-NEXT: arith.cmpi slt, %[[I]]
// CHECK-NEXT: scf.condition
// CHECK: arith.addi {{.*}} : index
// CHECK-NEXT: scf.yield
func.func @example(%x: tensor<8xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 8 : index
  // expected-remark @below {{site 0: preserving slt}}
  // expected-remark @below {{site 1: changing slt}}
  // expected-remark @below {{site 2: failing slt}}
  // expected-remark @below {{site 3: preserving sle}}
  // expected-remark @below {{site 4: changing sle}}
  // expected-remark @below {{site 5: failing sle}}
  %total = scf.for %i = %c0 to %end step %step iter_args(%acc = %start) -> (i32) {
    %term = tensor.extract %x[%i] : tensor<8xi32>
    %sum = arith.addi %acc, %term : i32
    scf.yield %sum : i32
  }
  return %total : i32
}

func.func @within_a_step(%x: tensor<8xi32>, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  // expected-remark @below {{site 6: preserving slt}}
  // expected-remark @below {{site 7: changing slt}}
  // expected-remark @below {{site 8: preserving slt}}
  // expected-remark @below {{site 9: preserving sle}}
  // expected-remark @below {{site 10: changing sle}}
  // expected-remark @below {{site 11: preserving sle}}
  %total = scf.for %i = %c0 to %end step %step iter_args(%acc = %start) -> (i32) {
    %term = tensor.extract %x[%i] : tensor<8xi32>
    %sum = arith.addi %acc, %term : i32
    scf.yield %sum : i32
  }
  return %total : i32
}

func.func @no_site_on_affine(%a: memref<8xi32>, %b: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xi32>
    affine.store %x, %b[%i] : memref<8xi32>
  }
  return
}
